package app.mien.archive;

import java.util.List;

/**
 * What an import did.
 *
 * @param added what the gallery lacked, and sightings that the archive had a later version of
 * @param notes sentences for the user, on what was not taken just as the archive had it
 */
public record ImportReport(Tally added, List<String> notes) {}
