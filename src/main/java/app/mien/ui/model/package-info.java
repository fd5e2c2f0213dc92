/**
 * What the screens show, with no view in it. Properties belong to the JavaFX thread; everything
 * slow runs through {@link app.mien.ui.model.BackgroundTaskRunner}.
 */
@NullMarked
package app.mien.ui.model;

import org.jspecify.annotations.NullMarked;
