/** The three-layer sigmoid network and its trainers. It knows nothing of faces. */
@NullMarked
package app.mien.network;

import org.jspecify.annotations.NullMarked;
