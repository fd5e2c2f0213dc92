/** The command line. Results go to standard output, progress and messages to standard error. */
@NullMarked
package app.mien.cli;

import org.jspecify.annotations.NullMarked;
