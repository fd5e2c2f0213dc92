package app.mien.training;

import static java.util.Objects.requireNonNull;

import app.mien.gallery.StoredEmbedding;
import app.mien.identity.FaceClusterer;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;

/**
 * Which of one person's photos training uses.
 *
 * @param appearances the photos that count, clustered by similarity, largest cluster first
 * @param outliers the unconfirmed photos that seem to show someone else
 * @param excludesOutliers whether those are left out, because most photos agree. Otherwise whoever
 *     they show would get this person's name
 */
public record PhotoSelection(
    List<List<StoredEmbedding>> appearances,
    List<StoredEmbedding> outliers,
    boolean excludesOutliers,
    PhotoStatistics statistics) {

  public static PhotoSelection of(FeatureSpace space, List<StoredEmbedding> photos) {
    if (photos.size() < 2) {
      return new PhotoSelection(
          List.of(photos), List.of(), false, new PhotoStatistics(photos.size(), 0, 0));
    }
    var templates = new HashMap<String, FaceTemplate>();
    photos.forEach(photo -> templates.put(photo.id(), space.createTemplate(photo.embedding())));
    Function<StoredEmbedding, FaceTemplate> template =
        photo -> requireNonNull(templates.get(photo.id()));
    List<List<StoredEmbedding>> clusters = clusterByAppearance(space, photos, template);
    boolean hasMajority = 2 * clusters.getFirst().size() > photos.size();
    var appearances = new ArrayList<>(List.of(clusters.getFirst()));
    var outliers = new ArrayList<StoredEmbedding>();
    for (List<StoredEmbedding> cluster : clusters.subList(1, clusters.size())) {
      boolean confirmed = cluster.stream().anyMatch(StoredEmbedding::confirmed);
      if (confirmed || !hasMajority) {
        appearances.add(cluster);
      }
      if (!confirmed) {
        outliers.addAll(cluster);
      }
    }
    List<FaceTemplate> used = appearances.stream().flatMap(List::stream).map(template).toList();
    return new PhotoSelection(
        appearances, outliers, hasMajority, PhotoStatistics.of(used, outliers.size()));
  }

  /** The first cluster also takes every photo that would pass the enrolment check against it. */
  private static List<List<StoredEmbedding>> clusterByAppearance(
      FeatureSpace space,
      List<StoredEmbedding> photos,
      Function<StoredEmbedding, FaceTemplate> template) {
    List<List<StoredEmbedding>> clusters =
        FaceClusterer.cluster(photos, template, space.thresholds().plausible());
    if (clusters.size() == 1) {
      return clusters;
    }
    var primary = new ArrayList<>(clusters.getFirst());
    var reference = new ReferenceFaces(space, primary.stream().map(template).toList());
    var result = new ArrayList<List<StoredEmbedding>>(List.of(primary));
    for (List<StoredEmbedding> cluster : clusters.subList(1, clusters.size())) {
      if (reference.isPlausible(space.computeCentroid(cluster.stream().map(template).toList()))) {
        primary.addAll(cluster);
      } else {
        result.add(cluster);
      }
    }
    return result;
  }
}
