package app.mien.media;

/**
 * A change in a live source's connection.
 *
 * @param connected true when frames start to arrive, false while the source reconnects
 * @param message a sentence for the user, free of passwords
 */
public record SourceStatus(boolean connected, String message) {}
