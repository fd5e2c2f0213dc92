package app.mien.library;

import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;

/**
 * What a scan did. The counts are of photos, except {@code faceCount}.
 *
 * @param readCount new or changed, and searched for faces
 * @param faceCount the faces in the photos that were read
 * @param failures the reason for each file that could not be read; the next scan tries it again
 * @param unavailable directories that seem to be on an unplugged drive; their index was kept
 * @param unsupported a sentence that counts the files in formats that Mien does not read, if any
 */
public record ScanReport(
    int readCount,
    int faceCount,
    int unchangedCount,
    int movedCount,
    int removedCount,
    NavigableMap<Path, String> failures,
    NavigableSet<Path> unavailable,
    Optional<String> unsupported) {}
