/** The ways to add a person: guided at the camera, from photos, or by pointing at a face. */
@NullMarked
package app.mien.ui.enrol;

import org.jspecify.annotations.NullMarked;
