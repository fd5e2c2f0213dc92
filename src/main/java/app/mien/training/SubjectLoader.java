package app.mien.training;

import app.mien.gallery.Gallery;
import app.mien.gallery.NegativeSample;
import app.mien.gallery.StoredEmbedding;
import app.mien.identity.SubjectSamples;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.TrainingOptions;
import app.mien.vision.FaceCrop;
import app.mien.vision.FeatureExtractor;
import app.mien.vision.FeatureKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Reads people's photos, and turns them into feature vectors for a training with {@code options}.
 */
record SubjectLoader(Gallery gallery, FeatureSpaces spaces, TrainingOptions options) {
  /** One person's rows. */
  record Source(long personId, List<StoredEmbedding> photos, List<NegativeSample> negatives) {}

  /** One person, ready for training. */
  record Subject(SubjectSamples samples, PhotoStatistics statistics) {}

  List<Source> read(Collection<Long> personIds) {
    return gallery.read(() -> {
      Map<Long, List<NegativeSample>> negatives =
          gallery.negativeSamples().findAll().stream()
              .collect(Collectors.groupingBy(NegativeSample::person));
      return personIds.stream()
          .map(id ->
              new Source(
                  id, gallery.faces().findEmbeddings(id), negatives.getOrDefault(id, List.of())))
          .toList();
    });
  }

  List<Subject> load(List<Source> sources) {
    // Pixel features read crops, which only this thread can do if it holds the gallery's lock.
    return (options.features() == FeatureKind.EMBEDDING
            ? sources.parallelStream()
            : sources.stream())
        .map(this::load)
        .toList();
  }

  private Subject load(Source source) {
    PhotoSelection selection = PhotoSelection.of(spaces.embedding(), source.photos);
    var samples =
        new SubjectSamples(
            spaces.get(options),
            source.personId,
            selection.appearances().stream().map(this::extractFeatures).toList(),
            source.negatives.stream()
                .flatMap(sample -> spaces.getFeatures(sample, options).stream())
                .toList());
    return new Subject(samples, selection.statistics());
  }

  /**
   * A photo that was removed meanwhile gives zeros. The revision has changed, so none are stored.
   */
  private List<float[]> extractFeatures(List<StoredEmbedding> photos) {
    if (options.features() == FeatureKind.EMBEDDING) {
      return photos.stream().map(StoredEmbedding::embedding).toList();
    }
    FeatureExtractor extractor = spaces.get(options).extractor();
    List<Optional<byte[]>> crops =
        photos.stream().map(photo -> gallery.faces().readJpeg(photo.id())).toList();
    return crops.parallelStream()
        .map(jpeg ->
            jpeg.map(bytes -> extractor.extract(FaceCrop.fromJpeg(bytes, FaceCrop.SIZE)))
                .orElseGet(() -> new float[extractor.getDimension()]))
        .toList();
  }
}
