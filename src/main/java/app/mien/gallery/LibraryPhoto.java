package app.mien.gallery;

import java.nio.file.attribute.BasicFileAttributes;

/**
 * An indexed file, as it was when it was read.
 *
 * @param id 0 until it is stored
 * @param directory the id of the library directory that it is in
 * @param location its URI, which preserves any file name's bytes; or a hash of that, if its only
 *     faces were erased, because a path may hold a name
 * @param modified the file's modification time, in milliseconds
 * @param indexed when it was read, in milliseconds
 * @param width as displayed, after the EXIF orientation is applied
 * @param embedder the version of the model that made its faces' embeddings
 */
public record LibraryPhoto(
    long id,
    long directory,
    String location,
    long size,
    long modified,
    long indexed,
    String digest,
    int width,
    int height,
    String embedder) {

  public LibraryPhoto withLocation(String newLocation) {
    return new LibraryPhoto(
        id, directory, newLocation, size, modified, indexed, digest, width, height, embedder);
  }

  /** Whether a file with these {@code attributes} can be assumed to have the indexed content. */
  public boolean matches(BasicFileAttributes attributes) {
    return size == attributes.size() && modified == attributes.lastModifiedTime().toMillis();
  }
}
