package app.mien.library;

/**
 * The result of giving faces a name.
 *
 * @param faceCount the faces that were named
 * @param enrolledCount those of them that were added to the person's photos
 */
public record NamingResult(String name, int faceCount, int enrolledCount) {}
