package app.mien.archive;

import static app.mien.archive.ArchiveFormat.require;

import app.mien.error.MienException;
import app.mien.gallery.MonitoringRepository;
import app.mien.gallery.PersonNameValidator;
import app.mien.gallery.PersonRecord;
import app.mien.math.Vectors;
import app.mien.recognition.TrainingOptions;
import app.mien.vision.FeatureExtractor;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Pattern;

/** Validates an archive's values, so that none can corrupt a gallery. */
record PersonRecordValidator(FeatureExtractor currentEmbedder) {
  private static final Pattern ID = Pattern.compile(ArchiveFormat.UUID);
  private static final Pattern LABEL = Pattern.compile("\\p{Graph}{1,128}");
  private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");
  private static final Instant MAX_TIME = Instant.parse("2200-01-01T00:00:00Z");
  private static final int MAX_VECTOR_LENGTH = TrainingOptions.MAX_SIZE * TrainingOptions.MAX_SIZE;
  private static final int MAX_SOURCE_LENGTH = 32_768;

  /** How far rounding may take a unit vector's squared length from 1. */
  private static final float NORM_TOLERANCE = 0.01f;

  /** Returns the record as it is to be stored. */
  PersonRecord validate(PersonRecord personRecord, String path) {
    try {
      personRecord.photos().forEach(this::checkSample);
      personRecord.patterns().forEach(this::checkSample);
      checkMember(personRecord);
      return new PersonRecord(
          PersonNameValidator.normalise(personRecord.name()),
          personRecord.photos(),
          personRecord.patterns(),
          personRecord.visits().stream().map(PersonRecordValidator::validateVisit).toList(),
          personRecord.visitFiles(),
          personRecord.member());
    } catch (MienException e) {
      throw new MienException(path + ": " + e.getMessage(), e);
    }
  }

  private void checkSample(PersonRecord.FaceRecord photo) {
    checkId(photo.id());
    checkTime(photo.added());
    checkEmbedding(photo.embedder(), photo.embedding());
    require(LABEL.matcher(photo.digest()).matches(), "a digest is wrong");
    require(photo.size() >= 0, "a face's size is wrong");
  }

  private void checkSample(PersonRecord.NegativeSampleRecord negativeSample) {
    checkId(negativeSample.id());
    checkTime(negativeSample.added());
    checkEmbedding(negativeSample.embedder(), negativeSample.embedding());
    checkVector(negativeSample.pixels());
  }

  private static void checkMember(PersonRecord personRecord) {
    require(personRecord.visitFiles() >= 0, "the number of files of visits is wrong");
    PersonNameValidator.normalise(personRecord.toDetails().toQualifiedName());
    PersonRecord.MemberRecord member = personRecord.member();
    if (member != null) {
      for (PersonRecord.PeriodRecord period : member.inactive()) {
        checkPeriod(period.started(), Objects.requireNonNullElse(period.ended(), period.started()));
        require(
            period.ended() != null || personRecord.photos().isEmpty(),
            "an archived member has photos");
      }
      member
          .retractions()
          .forEach(period ->
              checkPeriod(period.started(), Objects.requireNonNullElse(period.ended(), MAX_TIME)));
      member.excuses().forEach(excuse -> excuse.toExcuse(0));
    }
  }

  static PersonRecord.SightingRecord validateVisit(PersonRecord.SightingRecord visit) {
    checkId(visit.id());
    checkPeriod(visit.arrived(), visit.departed());
    checkTime(visit.changed());
    return new PersonRecord.SightingRecord(
        visit.id(),
        visit.arrived(),
        visit.departed(),
        validateSource(visit.source()),
        visit.changed(),
        visit.unverified(),
        visit.edited());
  }

  static MonitoringRepository.Interval validateInterval(MonitoringRepository.Interval interval) {
    checkPeriod(interval.started(), interval.ended());
    return new MonitoringRepository.Interval(
        validateSource(interval.source()), interval.started(), interval.ended());
  }

  private static String validateSource(String source) {
    require(source.length() <= MAX_SOURCE_LENGTH, "a source is too long");
    return CONTROL_CHARACTER.matcher(source).replaceAll(" ");
  }

  private static void checkPeriod(Instant start, Instant end) {
    checkTime(start);
    checkTime(end);
    require(!end.isBefore(start), "a visit or period ends before it begins");
  }

  private static void checkId(String id) {
    require(ID.matcher(id).matches(), "an id is no UUID");
  }

  private static void checkTime(Instant time) {
    require(
        !time.isBefore(Instant.EPOCH) && time.isBefore(MAX_TIME), "a time is not in 1970 to 2199");
  }

  /** Another model's embeddings may have any length, because they are never used. */
  private void checkEmbedding(String embedder, float[] embedding) {
    require(LABEL.matcher(embedder).matches(), "a model's name is wrong");
    checkVector(embedding);
    require(
        !embedder.equals(currentEmbedder.getVersion())
            || (embedding.length == currentEmbedder.getDimension()
                && Vectors.dot(embedding, embedding) > 1 - NORM_TOLERANCE),
        "a vector is wrong");
  }

  /** The comparison is false for NaN and infinity too. */
  private static void checkVector(float[] vector) {
    require(
        vector.length <= MAX_VECTOR_LENGTH && Vectors.dot(vector, vector) < 1 + NORM_TOLERANCE,
        "a vector is wrong");
  }
}
