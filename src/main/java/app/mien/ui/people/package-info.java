/** The People screen: finding, correcting, forgetting and moving those who are enrolled. */
@NullMarked
package app.mien.ui.people;

import org.jspecify.annotations.NullMarked;
