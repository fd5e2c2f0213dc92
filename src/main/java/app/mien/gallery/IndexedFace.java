package app.mien.gallery;

import app.mien.vision.Box;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A face in the photo library.
 *
 * @param id never reused; it changes when the file's content does
 * @param box in pixels of the photo as it is displayed
 * @param group the number of its {@link FaceGroup}
 * @param name null for an unnamed face
 * @param confirmed whether the user gave the name, and not the network
 */
public record IndexedFace(
    long id, Path file, Box box, long group, @Nullable String name, boolean confirmed) {}
