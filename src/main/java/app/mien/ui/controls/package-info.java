/** The parts that screens are built from. */
@NullMarked
package app.mien.ui.controls;

import org.jspecify.annotations.NullMarked;
