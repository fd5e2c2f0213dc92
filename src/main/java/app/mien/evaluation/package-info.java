/** Scores a recogniser on labelled photos. */
@NullMarked
package app.mien.evaluation;

import org.jspecify.annotations.NullMarked;
