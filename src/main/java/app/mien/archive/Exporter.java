package app.mien.archive;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.MonitoringRepository;
import app.mien.gallery.Person;
import app.mien.gallery.PersonRecord;
import app.mien.identity.Classifier;
import app.mien.platform.OutputFile;
import app.mien.recognition.Progress;
import app.mien.tables.LabelledNetwork;
import app.mien.tables.NetworkFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Gatherers;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a gallery, or its network, to a private file that appears whole or not at all. */
public final class Exporter {
  private static final OutputFile.Kind ARCHIVE =
      OutputFile.Kind.matching("a Mien export", true, "PK.{28}gallery\\.json");

  private static final int INTERVALS_PER_FILE = 1000;

  private final Gallery gallery;

  public Exporter(Gallery gallery) {
    this.gallery = gallery;
  }

  /** Writes the gallery as it is at one moment. Changes to it wait meanwhile. */
  public Tally writeArchive(Path file, boolean replace, Progress progress) {

    var written = new AtomicReference<>(Tally.NOTHING);
    new OutputFile(file, ARCHIVE)
        .write(
            replace,
            out -> {
              try (var zip = new ZipOutputStream(out)) {
                written.set(gallery.read(() -> writeAll(zip, progress)));
              } catch (UncheckedIOException e) {
                throw e.getCause();
              }
            });
    return Objects.requireNonNull(written.get());
  }

  private Tally writeAll(ZipOutputStream zip, Progress progress) {
    List<Person> people = gallery.people().findAll();
    List<List<MonitoringRepository.Interval>> intervals =
        gallery
            .monitoring()
            .findBetween(Instant.EPOCH, Instant.ofEpochMilli(Long.MAX_VALUE))
            .stream()
            .map(item ->
                new MonitoringRepository.Interval(
                    Messages.redact(item.source()), item.started(), item.ended()))
            .gather(Gatherers.windowFixed(INTERVALS_PER_FILE))
            .toList();
    putJson(zip, ArchiveFormat.MANIFEST, Manifest.of(gallery, people.size(), intervals.size()));
    putJson(zip, ArchiveFormat.CALENDAR, CalendarRecord.read(gallery.schedules()));
    for (int index = 0; index < intervals.size(); index++) {
      putJson(zip, ArchiveFormat.getMonitoringPath(index + 1), intervals.get(index));
    }
    long entryCount = 2L + intervals.size();
    Tally tally = Tally.NOTHING;
    for (Person person : people) {
      PersonRecord personRecord = gallery.records().read(person);
      entryCount += 1L + person.photos() + personRecord.visitFiles();
      ArchiveFormat.checkEntryCount(entryCount);
      tally = tally.plus(writePerson(zip, tally.people() + 1, person, personRecord));
      progress.step(tally.people(), people.size());
    }
    return tally;
  }

  private Tally writePerson(
      ZipOutputStream zip, int number, Person person, PersonRecord personRecord) {
    putJson(zip, ArchiveFormat.getPersonPath(number), personRecord);
    List<PersonRecord.SightingRecord> page = personRecord.visits();
    int visitCount = page.size();
    for (int fileNumber = 1; fileNumber <= personRecord.visitFiles(); fileNumber++) {
      page = gallery.records().readVisitsAfter(person, page.getLast().id());
      putJson(zip, ArchiveFormat.getVisitsPath(number, fileNumber), page);
      visitCount += page.size();
    }
    zip.setLevel(Deflater.NO_COMPRESSION);
    for (PersonRecord.FaceRecord photo : personRecord.photos()) {
      putEntry(
          zip,
          ArchiveFormat.getCropPath(photo.id()),
          gallery.faces().readJpeg(photo.id()).orElseThrow());
    }
    return new Tally(1, person.photos(), personRecord.patterns().size(), visitCount);
  }

  private static void putJson(ZipOutputStream zip, String path, Object content) {
    zip.setLevel(Deflater.BEST_SPEED);
    putEntry(zip, path, ArchiveFormat.JSON.writeValueAsBytes(content));
  }

  private static void putEntry(ZipOutputStream zip, String path, byte[] content) {
    try {
      ArchiveFormat.checkEntry(path, content.length);
      zip.putNextEntry(new ZipEntry(path));
      zip.write(content);
      zip.closeEntry();
    } catch (MienException e) {
      throw new UncheckedIOException(new IOException(e.getMessage(), e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a network with its thresholds and names, as docs/network.md describes. */
  public void writeNetwork(Classifier classifier, Path file, boolean replace) {

    if (classifier.names().isEmpty()) {
      throw new MienException("Nobody is enrolled, so there is no network to export.");
    }
    byte[] json = new LabelledNetwork(classifier.network(), classifier.names()).toJson();
    new OutputFile(file, NetworkFile.OUTPUT_KIND).write(replace, out -> out.write(json));
  }
}
