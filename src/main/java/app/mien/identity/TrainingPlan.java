package app.mien.identity;

import static java.util.Objects.requireNonNullElse;

import app.mien.network.EpochListener;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.network.TrainerSettings;
import app.mien.network.TrainingResult;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The training of a whole gallery. Each output reads the shared hidden units and its own person's,
 * so people are trained independently, and again only when their samples or neighbours change.
 */
public final class TrainingPlan {
  /**
   * Increment it when training or an impostor model changes: stored networks are then retrained.
   */
  public static final int VERSION = 3;

  public static final int MAX_UNITS_PER_PERSON = 512;

  private final FeatureSpace space;
  private final List<Subject> subjects;
  private final IntFunction<SubjectSamples> samples;
  private final Trainer trainer;
  private final TrainerSettings settings;
  private final int unitsPerPerson;
  private final int settingsHash;
  private final List<List<HardNegativeMiner.Neighbour>> neighbours;

  /** One person's calibrated network, and the trainer's result. */
  public record PersonTrainingResult(PersonNetwork network, TrainingResult training) {}

  /**
   * All that the neighbour search needs of a person, so that only the people who are trained, and
   * their neighbours, need their samples loaded.
   *
   * @param key identifies the person with their photos
   */
  public record Subject(long key, FaceTemplate centroid) {
    public static Subject of(SubjectSamples samples) {
      return new Subject(samples.getKey(), samples.centroid);
    }
  }

  /** A plan for people whose samples are all loaded. */
  public TrainingPlan(
      FeatureSpace space,
      List<SubjectSamples> samples,
      NetworkChoices choices,
      Collection<PersonNetwork> previous) {
    this(space, samples.stream().map(Subject::of).toList(), samples::get, choices, previous);
  }

  /**
   * @param samples by index; asked only for a subject that is trained, and for its neighbours
   * @param choices their hidden units are divided equally among the subjects, up to {@link
   *     #MAX_UNITS_PER_PERSON}
   * @param previous the networks of the previous training in this space. They speed up the
   *     neighbour search and do not affect the result
   */
  public TrainingPlan(
      FeatureSpace space,
      List<Subject> subjects,
      IntFunction<SubjectSamples> samples,
      NetworkChoices choices,
      Collection<PersonNetwork> previous) {
    this.space = space;
    this.subjects = subjects;
    this.samples = samples;
    trainer = choices.getTrainerOrDefault();
    settings = space.profile().resolveSettings(choices);
    unitsPerPerson =
        Math.min(
            MAX_UNITS_PER_PERSON,
            Math.ceilDiv(requireNonNullElse(choices.hidden(), 1), Math.max(1, subjects.size())));
    settingsHash =
        List.of(
                trainer.name(),
                unitsPerPerson,
                settings.rate(),
                settings.goal(),
                settings.maxEpochs(),
                settings.seed())
            .hashCode();
    var previousNeighbours = new HashMap<Long, long[]>();
    previous.forEach(
        network -> previousNeighbours.put(network.subjectKey(), network.neighbourKeys()));
    neighbours =
        HardNegativeMiner.findNeighbours(
            subjects, space.profile().neighbourThreshold(), previousNeighbours);
  }

  /** The shared hidden units, and those that this plan trains. */
  public int getHiddenUnitCount() {
    return space.getModel().levelNetwork().hidden().getUnitCount()
        + unitsPerPerson * subjects.size();
  }

  /** Changes with the settings, and with the photos of this subject or of a neighbour. */
  public long computeFingerprint(int index) {
    long hash = mix(settingsHash, subjects.get(index).key);
    for (HardNegativeMiner.Neighbour neighbour : neighbours.get(index)) {
      hash = mix(hash, subjects.get(neighbour.index()).key);
    }
    return hash;
  }

  /** The indices of the subjects whose samples {@link #train} reads for this one. */
  public IntStream getRequiredSubjects(int index) {
    return IntStream.concat(
        IntStream.of(index),
        neighbours.get(index).stream().mapToInt(HardNegativeMiner.Neighbour::index));
  }

  /** The indices of the subjects that seem to be the same person as this one. */
  public List<Integer> findDuplicates(int index) {
    return neighbours.get(index).stream()
        .filter(this::isDuplicate)
        .map(HardNegativeMiner.Neighbour::index)
        .toList();
  }

  private boolean isDuplicate(HardNegativeMiner.Neighbour neighbour) {
    return neighbour.score() > space.thresholds().duplicate();
  }

  /** Trains one subject. Several may be trained concurrently. */
  public PersonTrainingResult train(int index, EpochListener listener) {
    SubjectSamples subject = samples.apply(index);
    List<SubjectSamples> others =
        neighbours.get(index).stream()
            .filter(neighbour -> !isDuplicate(neighbour))
            .map(neighbour -> samples.apply(neighbour.index()))
            .toList();
    var oneVsRest = new OneVsRestTrainer(space, subject, others);
    TrainingResult result =
        trainer.train(
            oneVsRest.initialiseNetwork(unitsPerPerson, settings.seed()),
            oneVsRest.createDataset(),
            settings,
            listener);
    var units = new PersonUnits(space, subject, oneVsRest.calibrate(result.network()));
    return new PersonTrainingResult(units.toPersonNetwork(getNeighbourKeys(index)), result);
  }

  private long[] getNeighbourKeys(int index) {
    return neighbours.get(index).stream()
        .mapToLong(neighbour -> subjects.get(neighbour.index()).key)
        .toArray();
  }

  private static long mix(long hash, long value) {
    return new SplittableRandom(hash ^ value).nextLong();
  }
}
