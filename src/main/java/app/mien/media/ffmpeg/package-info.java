/** Owners of FFmpeg's native objects, shared by the image, video and camera packages. */
@NullMarked
package app.mien.media.ffmpeg;

import org.jspecify.annotations.NullMarked;
