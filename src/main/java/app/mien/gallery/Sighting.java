package app.mien.gallery;

import java.time.Instant;

/**
 * One visit by an enrolled person.
 *
 * @param id never reused
 * @param name the person's current {@link Person#name}
 * @param departed when they were last seen; it advances while they stay
 * @param source the camera or video that saw them, or "by hand"
 * @param verified false while the face may have been a still photo
 * @param edited whether a user added, corrected or confirmed it
 */
public record Sighting(
    long id,
    long person,
    String name,
    Instant arrived,
    Instant departed,
    String source,
    boolean verified,
    boolean edited,
    boolean hasSnapshot) {}
