/**
 * Files, streams and cameras become images. Other packages use only the types in this package; the
 * subpackages implement them.
 */
@NullMarked
package app.mien.media;

import org.jspecify.annotations.NullMarked;
