/** Follows faces from frame to frame, and runs each model only when a frame needs it. */
@NullMarked
package app.mien.tracking;

import org.jspecify.annotations.NullMarked;
