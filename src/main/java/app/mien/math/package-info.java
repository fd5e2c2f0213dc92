/** Vector arithmetic on {@code float[]}. */
@NullMarked
package app.mien.math;

import org.jspecify.annotations.NullMarked;
