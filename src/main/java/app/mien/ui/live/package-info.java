/** Who is in view now: the Live screen, and the kiosk. */
@NullMarked
package app.mien.ui.live;

import org.jspecify.annotations.NullMarked;
