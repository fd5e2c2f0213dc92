/** CompreFace's recognition protocol over HTTP, on one gallery. */
@NullMarked
package app.mien.server;

import org.jspecify.annotations.NullMarked;
