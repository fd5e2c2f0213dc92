package app.mien.archive;

import static app.mien.archive.ArchiveFormat.require;

import app.mien.error.MienException;
import app.mien.gallery.MonitoringRepository;
import app.mien.gallery.PersonRecord;
import app.mien.vision.FeatureExtractor;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * An open archive, whose paths and sizes have been checked. Nothing is ever unpacked to a file.
 * Threads may share it.
 */
final class ArchiveReader implements AutoCloseable {
  private static final String NOT_AN_ARCHIVE = "it is not a Mien export, or it is cut short";

  private final Path file;
  private final ZipFile zip;
  private final Manifest manifest;
  private final Map<String, Integer> fileCounts = new HashMap<>();

  private final PersonRecordValidator validator;

  ArchiveReader(Path file, FeatureExtractor embedder) {
    validator = new PersonRecordValidator(embedder);
    this.file = file;
    zip = withContext(() -> open(file));
    try {
      manifest = withContext(this::readManifest);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private static ZipFile open(Path file) {
    try {
      require(Files.isRegularFile(file.toRealPath()), "it is a folder or a device");
      require(Files.isReadable(file), "permission denied");
      return new ZipFile(file.toFile());
    } catch (ZipException | EOFException e) {
      throw new MienException(NOT_AN_ARCHIVE, e);
    } catch (IOException e) {
      throw new MienException(MienException.describeCause(e), e);
    }
  }

  /** The version comes first, because a later one may have other paths and limits. */
  private Manifest readManifest() {
    require(zip.getEntry(ArchiveFormat.MANIFEST) != null, NOT_AN_ARCHIVE);
    JsonNode head = readJson(ArchiveFormat.MANIFEST, JsonNode.class);
    require(head.path("format").stringValue("").equals(Manifest.FORMAT), NOT_AN_ARCHIVE);
    int version = head.path("version").intValue(0);
    require(
        version <= Manifest.VERSION,
        "it has format %d, from a newer Mien. This Mien reads format %d: upgrade it"
            .formatted(version, Manifest.VERSION));
    require(version >= 1, NOT_AN_ARCHIVE);
    checkEntries();
    Manifest parsed = readJson(ArchiveFormat.MANIFEST, Manifest.class);
    parsed.validate();
    require(
        parsed.people() == getFileCount("people/"),
        "it does not hold the number of people that it states");
    require(
        parsed.monitoringFiles() == getFileCount("monitoring/"),
        "it does not hold the monitoring files that it states");
    return parsed;
  }

  private void checkEntries() {
    ArchiveFormat.checkEntryCount(zip.size());
    var paths = new HashSet<String>();
    long unpacked = 0;
    for (ZipEntry entry : zip.stream().toList()) {
      String path = entry.getName();
      ArchiveFormat.checkEntry(path, entry.getSize());
      require(paths.add(path), path + " is there twice");
      unpacked += entry.getSize();
      fileCounts.merge(
          path.substring(0, path.indexOf('/') + 1), entry.isDirectory() ? 0 : 1, Integer::sum);
    }
    require(
        unpacked <= ArchiveFormat.MAX_EXPANSION * file.toFile().length(),
        "it unpacks to over the limit of " + ArchiveFormat.MAX_EXPANSION + " times its size");
  }

  Manifest manifest() {
    return manifest;
  }

  /** The number of files in a {@code directory}, such as "photos/". */
  int getFileCount(String directory) {
    return fileCounts.getOrDefault(directory, 0);
  }

  CalendarRecord readCalendar() {
    return manifest.version() == 1
        ? CalendarRecord.EMPTY
        : withContext(() -> readJson(ArchiveFormat.CALENDAR, CalendarRecord.class));
  }

  /** Passes the person's visits to {@code consumer}, one file at a time. */
  void readVisits(
      int personNumber, PersonRecord person, Consumer<List<PersonRecord.SightingRecord>> consumer) {
    consumer.accept(person.visits());
    for (int number = 1; number <= person.visitFiles(); number++) {
      consumer.accept(
          readList(
              ArchiveFormat.getVisitsPath(personNumber, number),
              PersonRecord.SightingRecord[].class,
              PersonRecordValidator::validateVisit));
    }
  }

  void readIntervals(Consumer<MonitoringRepository.Interval> consumer) {
    for (int number = 1; number <= manifest.monitoringFiles(); number++) {
      readList(
              ArchiveFormat.getMonitoringPath(number),
              MonitoringRepository.Interval[].class,
              PersonRecordValidator::validateInterval)
          .forEach(consumer);
    }
  }

  private <T> List<T> readList(String path, Class<T[]> type, UnaryOperator<T> itemValidator) {
    return withContext(() -> {
      List<T> items = Arrays.asList(readJson(path, type));
      require(!items.contains(null), path + " is damaged");
      return items.stream().map(itemValidator).toList();
    });
  }

  /** The person with this number, counted from 1, with every value checked. */
  PersonRecord readPerson(int number) {
    String path = ArchiveFormat.getPersonPath(number);
    return withContext(() -> validator.validate(readJson(path, PersonRecord.class), path));
  }

  byte[] readJpeg(PersonRecord.FaceRecord photo) {
    return withContext(() -> readBytes(ArchiveFormat.getCropPath(photo.id())));
  }

  private <T> T readJson(String path, Class<T> type) {
    try {
      T value = ArchiveFormat.JSON.readValue(readBytes(path), type);
      require(value != null, path + " is damaged");
      return value;
    } catch (JacksonException e) {
      throw new MienException(path + " is damaged", e);
    }
  }

  /** ZipFile verifies neither an entry's stated size nor its checksum. */
  private byte[] readBytes(String path) {
    ZipEntry entry = zip.getEntry(path);
    require(entry != null, path + " is missing");
    ArchiveFormat.checkEntry(path, entry.getSize());
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) entry.getSize() + 1);
      var crc = new CRC32();
      crc.update(bytes);
      require(
          bytes.length == entry.getSize() && crc.getValue() == entry.getCrc(),
          path + " is damaged");
      return bytes;
    } catch (IOException e) {
      throw new MienException(path + " is damaged", e);
    }
  }

  /** Makes a bare cause, such as "people/1.json is damaged", into a message for the user. */
  <T> T withContext(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (MienException e) {
      String cause = e.getMessage().replaceFirst("\\.$", "");
      throw new MienException("Cannot import " + file + ": " + cause + ". Nothing was changed.", e);
    }
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException e) {
      throw MienException.of("Cannot close " + file, e);
    }
  }
}
