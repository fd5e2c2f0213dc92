/** Keeps a gallery's stored network current with its photos, and audits their labels. */
@NullMarked
package app.mien.training;

import org.jspecify.annotations.NullMarked;
