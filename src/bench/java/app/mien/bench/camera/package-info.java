/** The checks that {@code src/bench/camera/run} runs inside its virtual machine. */
@NullMarked
package app.mien.bench.camera;

import org.jspecify.annotations.NullMarked;
