package app.mien.library;

import app.mien.gallery.IndexedFace;
import java.nio.file.Path;
import java.util.List;

/** A photo that a search found, and all its named faces from left to right. */
public record PhotoMatch(Path file, List<IndexedFace> faces) {}
