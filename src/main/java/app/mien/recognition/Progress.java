package app.mien.recognition;

/** Observes a long job. To cancel the job, throw {@code CancellationException} from it. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (_, _) -> {};

  void step(int done, int total);
}
