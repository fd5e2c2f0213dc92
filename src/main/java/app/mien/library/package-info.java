/** The photo library: an index of the faces in directories of unsorted photos. */
@NullMarked
package app.mien.library;

import org.jspecify.annotations.NullMarked;
