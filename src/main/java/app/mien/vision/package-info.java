/**
 * Finds faces in images, aligns and crops them, measures their quality, and extracts their
 * features.
 */
@NullMarked
package app.mien.vision;

import org.jspecify.annotations.NullMarked;
