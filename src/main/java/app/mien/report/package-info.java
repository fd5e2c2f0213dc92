/** Annotated images, plots, HTML, JSON and CSV made from the core's values. */
@NullMarked
package app.mien.report;

import org.jspecify.annotations.NullMarked;
