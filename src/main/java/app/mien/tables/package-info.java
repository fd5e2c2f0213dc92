/** The network on any table of numbers: reading CSV, scaling, class codes and the network file. */
@NullMarked
package app.mien.tables;

import org.jspecify.annotations.NullMarked;
