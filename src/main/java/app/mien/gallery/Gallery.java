package app.mien.gallery;

import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * One gallery directory. Threads may share it, and other processes may use the directory at the
 * same time. Each change is whole and on disk when its method returns.
 */
public final class Gallery implements AutoCloseable {
  /** Set from an erasure until the next vacuum. Its value distinguishes successive erasures. */
  private static final String VACUUM_PENDING_KEY = "scrub.due";

  private final Path directory;
  private final Database database;
  private final NetworkRepository networks;
  private final PersonRepository people;
  private final FaceRepository faces;
  private final NegativeSampleRepository negativeSamples;
  private final SettingsRepository settings;
  private final SightingRepository sightings;
  private final PersonRecordRepository records;

  private Gallery(Path directory) {
    this.directory = directory;
    database = DatabaseOpener.open(directory);
    networks = new NetworkRepository(database);
    people = new PersonRepository(database, networks);
    faces = new FaceRepository(database, people, networks);
    negativeSamples = new NegativeSampleRepository(database, networks);
    settings = new SettingsRepository(database);
    sightings = new SightingRepository(database, people, settings);
    records = new PersonRecordRepository(database, networks);
  }

  /** Opens the gallery in a directory, or makes an empty one there that only this user can read. */
  public static Gallery open(Path directory) {
    return new Gallery(directory);
  }

  public Path directory() {
    return directory;
  }

  public PersonRepository people() {
    return people;
  }

  public FaceRepository faces() {
    return faces;
  }

  public NegativeSampleRepository negativeSamples() {
    return negativeSamples;
  }

  public NetworkRepository networks() {
    return networks;
  }

  public SettingsRepository settings() {
    return settings;
  }

  public SightingRepository sightings() {
    return sightings;
  }

  public PersonRecordRepository records() {
    return records;
  }

  public LibraryRepository library() {
    return new LibraryRepository(database);
  }

  public MemberRepository members() {
    return new MemberRepository(database);
  }

  public ScheduleRepository schedules() {
    return new ScheduleRepository(database);
  }

  public SourceRepository sources() {
    return new SourceRepository(database);
  }

  public MonitoringRepository monitoring() {
    return new MonitoringRepository(database);
  }

  /**
   * A number that differs after any change to the gallery, by this process or another. It takes
   * microseconds to read, so a screen can poll it.
   */
  public long getChangeCounter() {
    return database.getChangeCounter();
  }

  /** Makes several changes as one: all of them, or none. */
  public <T> T write(Supplier<T> changes) {
    return database.write(changes);
  }

  /** Makes several reads see the same state. */
  public <T> T read(Supplier<T> reads) {
    return database.read(reads);
  }

  /** Records, as part of an erasure, that {@link #vacuum} must follow even if the process dies. */
  public void scheduleVacuum() {
    settings.put(VACUUM_PENDING_KEY, networks.getRevision().content());
  }

  public boolean isVacuumPending() {
    return settings.getAll().containsKey(VACUUM_PENDING_KEY);
  }

  /** Rewrites the file, so that nothing deleted remains in its unused space. */
  public void vacuum() {
    String pending = settings.getAll().getOrDefault(VACUUM_PENDING_KEY, "");
    database.vacuum();
    database.update("DELETE FROM setting WHERE key = ? AND value = ?", VACUUM_PENDING_KEY, pending);
  }

  @Override
  public void close() {
    database.close();
  }
}
