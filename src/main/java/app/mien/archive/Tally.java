package app.mien.archive;

/**
 * How much was exported, or added by an import.
 *
 * @param patterns the "not this person" patterns
 */
public record Tally(int people, int photos, int patterns, int sightings) {
  public static final Tally NOTHING = new Tally(0, 0, 0, 0);

  Tally plus(Tally more) {
    return new Tally(
        people + more.people,
        photos + more.photos,
        patterns + more.patterns,
        sightings + more.sightings);
  }
}
