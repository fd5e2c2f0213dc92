/** Local cameras: one {@code CameraDriver} for each operating system, and the logic they share. */
@NullMarked
package app.mien.media.camera;

import org.jspecify.annotations.NullMarked;
