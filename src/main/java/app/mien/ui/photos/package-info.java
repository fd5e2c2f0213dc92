/** The Photos screen: groups of faces in unsorted photos, and their names. */
@NullMarked
package app.mien.ui.photos;

import org.jspecify.annotations.NullMarked;
