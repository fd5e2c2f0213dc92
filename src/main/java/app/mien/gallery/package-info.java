/**
 * What Mien stores: people, their face crops, the trained network and sightings, in one SQLite
 * file.
 */
@NullMarked
package app.mien.gallery;

import org.jspecify.annotations.NullMarked;
