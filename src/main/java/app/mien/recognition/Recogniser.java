package app.mien.recognition;

import app.mien.identity.Classifier;
import app.mien.identity.Decision;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.Identity;
import app.mien.network.PropagationState;
import app.mien.vision.FaceCrop;
import app.mien.vision.FeatureExtractor;
import app.mien.vision.FeatureKind;
import app.mien.vision.FoundFace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A trained gallery at one revision: face crops in, identities out. Instances are thread-safe. */
public record Recogniser(FeatureSpaces spaces, TrainingOptions options, Classifier classifier) {
  /** Within this logit of the threshold, the refined features can change the decision. */
  private static final float REFINEMENT_MARGIN = 1.2f;

  /** One face's features, their forward pass, and the decision. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record InferenceResult(
      FaceCrop crop, float[] features, PropagationState pass, Decision decision) {
    public Identity identity() {
      return decision.identity();
    }
  }

  /** A recogniser of nobody, for tracking without naming. */
  public static Recogniser createEmpty(FeatureSpaces spaces) {
    TrainingOptions options = TrainingOptions.DEFAULT;
    return new Recogniser(
        spaces,
        options,
        new Classifier(spaces.get(options), List.of(), List.of(), options.strictness()));
  }

  public String getEmbedderVersion() {
    return spaces.embedding().extractor().getVersion();
  }

  public InferenceResult classify(FaceCrop crop) {
    FeatureExtractor extractor = spaces.get(options).extractor();
    InferenceResult first = classifyFeatures(crop, extractor.extract(crop));
    return Math.abs(first.decision.score()) < REFINEMENT_MARGIN
        ? classifyFeatures(crop, extractor.refine(crop, first.features))
        : first;
  }

  /** Classifies a crop whose embedding is already known. */
  public InferenceResult classify(FaceCrop crop, float[] embedding) {
    return options.features() == FeatureKind.EMBEDDING
        ? classifyFeatures(crop, embedding)
        : classify(crop);
  }

  private InferenceResult classifyFeatures(FaceCrop crop, float[] features) {
    PropagationState pass = classifier.network().forward(features);
    return new InferenceResult(crop, features, pass, classifier.decide(pass.outputNets()));
  }

  /** The embedding of a classified face, whichever features the network uses. */
  public float[] getEmbedding(InferenceResult result) {
    return options.features() == FeatureKind.EMBEDDING
        ? result.features
        : spaces.embedding().extractor().extract(result.crop);
  }

  /** The decisions for all the faces of one image, in their order. */
  public List<Decision> decide(List<FoundFace> faces) {
    return resolveConflicts(faces.stream().map(face -> classify(face.crop())).toList());
  }

  /** Applies {@link Decision#resolveConflict} to every pair of faces from one image. */
  public List<Decision> resolveConflicts(List<InferenceResult> results) {
    FeatureSpace space = spaces.embedding();
    var templates = new HashMap<FaceCrop, FaceTemplate>();
    Function<InferenceResult, FaceTemplate> template =
        result ->
            templates.computeIfAbsent(result.crop, _ -> space.createTemplate(getEmbedding(result)));
    var decisions = new ArrayList<Decision>();
    for (InferenceResult face : results) {
      Decision decision = face.decision;
      for (InferenceResult other : results) {
        decision =
            decision.resolveConflict(
                other.decision,
                () ->
                    template.apply(face).score(template.apply(other)) > space.thresholds().match());
      }
      decisions.add(decision);
    }
    return decisions;
  }

  public List<Identification> identify(List<FoundFace> faces) {
    List<Decision> decisions = decide(faces);
    return IntStream.range(0, faces.size())
        .mapToObj(n ->
            new Identification(
                faces.get(n), decisions.get(n).identity(), decisions.get(n).candidates()))
        .toList();
  }
}
