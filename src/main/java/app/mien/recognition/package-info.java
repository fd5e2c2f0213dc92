/** Identifying faces with a trained network, and the value types of the Java API. */
@NullMarked
package app.mien.recognition;

import org.jspecify.annotations.NullMarked;
