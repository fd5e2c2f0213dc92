/** The inside view: one face at each stage of its way to a name. */
@NullMarked
package app.mien.ui.inspector;

import org.jspecify.annotations.NullMarked;
