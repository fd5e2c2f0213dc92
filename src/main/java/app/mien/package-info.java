/** Mien's Java API. Start at {@link app.mien.Mien}. */
@NullMarked
package app.mien;

import org.jspecify.annotations.NullMarked;
