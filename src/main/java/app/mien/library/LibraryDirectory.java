package app.mien.library;

import java.nio.file.Path;

/** A directory that the user added to the library, and the number of photos indexed under it. */
public record LibraryDirectory(Path path, int photoCount) {}
