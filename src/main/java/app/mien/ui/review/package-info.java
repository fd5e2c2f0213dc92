/** The Review screen: questions about recent faces, suspect photos and look-alikes. */
@NullMarked
package app.mien.ui.review;

import org.jspecify.annotations.NullMarked;
