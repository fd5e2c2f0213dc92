/** The attendance screen, and the dialogs for the roster, schedules and visits. */
@NullMarked
package app.mien.ui.sightings;

import org.jspecify.annotations.NullMarked;
