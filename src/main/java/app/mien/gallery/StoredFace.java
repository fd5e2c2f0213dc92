package app.mien.gallery;

import java.time.Instant;

/**
 * One of a person's photos. Its crop and its embedding are read separately.
 *
 * @param id a UUID
 * @param digest the SHA-256 of the file it came from, which detects duplicates
 * @param sourceSize how many pixels of that file the face spanned
 */
public record StoredFace(String id, long person, String digest, int sourceSize, Instant added) {}
