package app.mien.library;

import java.util.List;

/**
 * What writing the tags did. The counts are of sidecars.
 *
 * @param unchangedCount those that had the names already
 * @param conflicts a sentence for each face that has another name in its metadata, which was kept
 * @param failures a sentence for each file or directory that could not be tagged
 */
public record TagReport(
    int writtenCount, int unchangedCount, List<String> conflicts, List<String> failures) {}
