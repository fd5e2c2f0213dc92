/** The one kind of failure that is shown to users unchanged. */
@NullMarked
package app.mien.error;

import org.jspecify.annotations.NullMarked;
