package app.mien.library;

import app.mien.gallery.IndexedFace;
import app.mien.gallery.Person;
import java.util.List;

/** Unnamed faces that resemble an enrolled person, the most similar first. */
public record Suggestion(Person person, List<IndexedFace> faces) {}
