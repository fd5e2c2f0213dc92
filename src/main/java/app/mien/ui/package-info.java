/**
 * The window: its start, and the frame around the screens. Each screen has a package named for the
 * user's task, {@code model} holds what they share, and {@code controls} what they are built from.
 */
@NullMarked
package app.mien.ui;

import org.jspecify.annotations.NullMarked;
