/** A gallery as one ZIP file, to move it or back it up. See docs/gallery-format.md. */
@NullMarked
package app.mien.archive;

import org.jspecify.annotations.NullMarked;
