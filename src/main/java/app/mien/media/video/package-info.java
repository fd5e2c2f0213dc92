/** Video files and network streams as {@link app.mien.media.FrameSource}s. */
@NullMarked
package app.mien.media.video;

import org.jspecify.annotations.NullMarked;
