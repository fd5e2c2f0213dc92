package app.mien.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaceClustererTest {
  private final SyntheticFaces faces = new SyntheticFaces();

  private record Item(int person, long image, FaceTemplate template) {}

  private final List<Item> items = new ArrayList<>();

  private List<Item> addPerson(int photoCount) {
    int person = items.size();
    for (float[] photo : faces.createPhotos(faces.createPerson(), photoCount)) {
      items.add(new Item(person, items.size(), SyntheticFaces.SPACE.createCentroid(photo)));
    }
    return List.copyOf(items.subList(person, items.size()));
  }

  private static List<List<Item>> group(List<Item> free, List<List<Item>> fixedGroups) {
    return FaceClusterer.groupByPerson(
        SyntheticFaces.SPACE, free, fixedGroups, Item::template, Item::image);
  }

  @Test
  void forestFindsAlmostEveryPairAndIsDeterministic() {
    while (items.size() <= NeighbourGraph.MAX_EXACT_SIZE) {
      addPerson(2);
    }
    List<FaceTemplate> templates = items.stream().map(Item::template).toList();
    List<List<Integer>> edges = listEdges(templates);
    // Indices 2n and 2n + 1 are one person.
    long expectedCount =
        IntStream.range(0, items.size())
            .filter(index -> templates.get(index).score(templates.get(index ^ 1)) > 0.1f)
            .count();
    assertThat(expectedCount).isGreaterThan(4000);
    assertThat(edges.stream().filter(edge -> edge.getFirst() == (edge.getLast() ^ 1)).count())
        .isGreaterThan((long) (0.99 * expectedCount));
    assertThat(new HashSet<>(edges)).hasSameSizeAs(edges);
    assertThat(edges.equals(listEdges(templates))).isTrue();
  }

  private static List<List<Integer>> listEdges(List<FaceTemplate> templates) {
    var edges = new ArrayList<List<Integer>>();
    NeighbourGraph.build(templates, 0.1f)
        .forEachEdge((first, second, _) -> edges.add(List.of(first, second)));
    return edges;
  }

  @Test
  void thousandsOfIdenticalFacesFormOneCluster() {
    Item item = addPerson(1).getFirst();
    List<Item> copies = Collections.nCopies(NeighbourGraph.MAX_EXACT_SIZE + 1, item);
    assertThat(group(copies, List.of()).size()).isOne();
  }

  @Test
  void fixedGroupsGrowButAreNeitherMergedNorSplit() {
    List<Item> first = addPerson(5);
    List<Item> second = addPerson(2);
    List<Item> third = addPerson(1);
    List<Item> mixed = List.of(second.getFirst(), third.getFirst());
    List<List<Item>> groups =
        group(first.subList(4, 5), List.of(first.subList(0, 2), first.subList(2, 4), mixed));
    assertThat(groups).extracting(List::size).containsExactly(3, 2, 2);
    assertThat(groups).contains(mixed);
  }

  @Test
  void lookAlikesAreMergedUnlessTheyAreInOneImage() {
    float[] vector = faces.createPerson();
    // The score is the cosine minus the level: 0.2, between the match and certain thresholds.
    var template = new FaceTemplate(vector, 0.8f);
    assertThat(group(List.of(new Item(0, 1, template), new Item(1, 2, template)), List.of()))
        .hasSize(1);
    assertThat(group(List.of(new Item(0, 1, template), new Item(1, 1, template)), List.of()))
        .hasSize(2);
    var mirrored = new FaceTemplate(vector, 0.5f);
    assertThat(group(List.of(new Item(0, 1, mirrored), new Item(0, 1, mirrored)), List.of()))
        .hasSize(1);
  }
}
