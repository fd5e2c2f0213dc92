/** The Training screen: choosing how the network learns, watching it, and checking the result. */
@NullMarked
package app.mien.ui.training;

import org.jspecify.annotations.NullMarked;
