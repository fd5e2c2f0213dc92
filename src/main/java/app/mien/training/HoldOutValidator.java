package app.mien.training;

import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.StoredEmbedding;
import app.mien.identity.Classifier;
import app.mien.identity.Decision;
import app.mien.identity.TrainingPlan;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.Recogniser;
import app.mien.recognition.SampleFactory;
import app.mien.recognition.TrainingOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Trains a network without some of the photos, then classifies those photos. */
record HoldOutValidator(Gallery gallery, FeatureSpaces spaces) {
  /** One photo in this many is held out, from everyone who has at least two. */
  private static final int HOLD_OUT_PERIOD = 4;

  List<HoldOutResult> run(TrainingOptions options, TrainingMonitor monitor) {
    var loader = new SubjectLoader(gallery, spaces, options);
    var people = new ArrayList<Person>();
    List<SubjectLoader.Source> sources =
        gallery.read(() -> {
          gallery.people().findAll().stream()
              .filter(person -> person.photos() > 0)
              .forEach(people::add);
          return loader.read(people.stream().map(Person::id).toList());
        });
    List<SubjectLoader.Source> reduced =
        sources.stream()
            .map(source ->
                new SubjectLoader.Source(
                    source.personId(), selectPhotos(source, false), source.negatives()))
            .toList();
    var plan =
        new TrainingPlan(
            spaces.get(options),
            loader.load(reduced).stream().map(SubjectLoader.Subject::samples).toList(),
            options.network(),
            List.of());
    List<Integer> indices = IntStream.range(0, people.size()).boxed().toList();
    var classifier =
        new Classifier(
            spaces.get(options),
            people.stream().map(Person::name).toList(),
            monitor.trainPeople(plan, indices).stream()
                .map(TrainingPlan.PersonTrainingResult::network)
                .toList(),
            options.strictness());
    var recogniser = new Recogniser(spaces, options, classifier);
    return indices.parallelStream()
        .map(index -> {
          monitor.checkCancelled();
          return testPerson(people.get(index), selectPhotos(sources.get(index), true), recogniser);
        })
        .toList();
  }

  private static List<StoredEmbedding> selectPhotos(SubjectLoader.Source source, boolean heldOut) {
    return IntStream.range(0, source.photos().size())
        .filter(index -> (index % HOLD_OUT_PERIOD == 1) == heldOut)
        .mapToObj(source.photos()::get)
        .toList();
  }

  private HoldOutResult testPerson(
      Person person, List<StoredEmbedding> photos, Recogniser recogniser) {
    var decisions = new ArrayList<Decision>();
    for (StoredEmbedding photo : photos) {
      gallery
          .faces()
          .find(photo.id())
          .flatMap(face -> SampleFactory.loadCrop(gallery, face))
          .ifPresent(
              crop -> decisions.add(recogniser.classify(crop, photo.embedding()).decision()));
    }
    List<String> names =
        decisions.stream().flatMap(decision -> decision.getName().stream()).toList();
    int rightCount = Collections.frequency(names, person.name());
    return new HoldOutResult(person, decisions.size(), rightCount, names.size() - rightCount);
  }
}
