/** Fits {@code models/impostors-*.bin}. models/README.md gives the command. */
@NullMarked
package app.mien.bench.fit;

import org.jspecify.annotations.NullMarked;
