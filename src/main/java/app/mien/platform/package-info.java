/** Where each operating system keeps a user's files, and native libraries unpacked there. */
@NullMarked
package app.mien.platform;

import org.jspecify.annotations.NullMarked;
