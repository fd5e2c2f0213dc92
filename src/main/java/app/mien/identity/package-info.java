/**
 * Feature vectors become identity codes here: the normalised similarity score and its thresholds,
 * the training of each person's units, the classifier, and the one decision rule.
 */
@NullMarked
package app.mien.identity;

import org.jspecify.annotations.NullMarked;
