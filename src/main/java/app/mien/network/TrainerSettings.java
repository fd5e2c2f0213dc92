package app.mien.network;

/**
 * A trainer's hyperparameters.
 *
 * @param rate the learning rate, which {@link Trainer#LM} does without
 * @param goal training ends once no pattern's error is above this
 * @param maxEpochs training ends after this many epochs at the latest
 * @param seed decides the order of the patterns
 */
public record TrainerSettings(double rate, double goal, int maxEpochs, long seed) {}
