/** Decoders of still images, one for each file format. {@link app.mien.media.Photo} uses them. */
@NullMarked
package app.mien.media.image;

import org.jspecify.annotations.NullMarked;
