/** The roster, schedules, the log of sightings, and who was present, late or absent. */
@NullMarked
package app.mien.attendance;

import org.jspecify.annotations.NullMarked;
