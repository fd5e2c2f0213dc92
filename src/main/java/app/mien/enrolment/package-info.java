/**
 * The one path by which faces from photos, videos, cameras, archives and HTTP are checked and
 * stored.
 */
@NullMarked
package app.mien.enrolment;

import org.jspecify.annotations.NullMarked;
