/**
 * The program's entry point. It wires the front ends together, so they need not know each other.
 */
@NullMarked
package app.mien.launch;

import org.jspecify.annotations.NullMarked;
