package app.mien.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.SyntheticImages;
import app.mien.enrolment.UndoHistory;
import app.mien.gallery.FaceGroup;
import app.mien.recognition.TrainingOptions;
import app.mien.vision.FeatureKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class LibraryGroupTest extends LibraryFixture {
  @Test
  void namingEnrolsAndLaterPhotosGoToThatPerson() {
    scan();
    long numberOfB = getFace("b1.png").group();
    NamingResult result = nameGroupOf("a1.png", "Ada");
    assertThat(result.faceCount()).isEqualTo(4);
    assertThat(mien.people().getFirst().photos())
        .isEqualTo(result.enrolledCount())
        .isGreaterThan(1);
    assertThat(GalleryFixtures.identifyName(mien, "unseen/A/2.png")).isEqualTo("Ada");
    assertThat(getFace("b1.png").group()).isEqualTo(numberOfB);

    SyntheticImages.save(
        SyntheticImages.createRow("unseen/A/4.png", "unseen/B/4.png"), photos.resolve("both.jpg"));
    scan();
    library.nameGroup(numberOfB, "Bob", false);
    assertThat(findStems("Ada")).containsExactly("a1", "a2", "a3", "a4", "both");
    assertThat(findStems("Bob", "Ada")).containsExactly("both");
    assertThatThrownBy(() -> findStems("Eve")).hasMessageContaining("Nobody called");
    mien.merge("Bob", "Ada");
    assertThat(findStems("Ada")).hasSize(9);
    assertThat(getFace("b1.png").confirmed()).isTrue();
  }

  @Test
  void contradictoryNamesAreRefusedAndChangeNothing() {
    scan();
    nameGroupOf("a1.png", "Ada");
    assertThatThrownBy(() -> nameGroupOf("b1.png", "Ada"))
        .isInstanceOf(NamingConflictException.class)
        .hasMessageContaining("another face");
    assertThatThrownBy(() -> nameGroupOf("a1.png", "Eve")).hasMessageContaining("is Ada already");
    assertThatThrownBy(() -> nameGroupOf("b1.png", "Unknown"))
        .hasMessageContaining("cannot be called");
    assertThatThrownBy(() -> library.nameGroup(999, "Eve", false))
        .hasMessageContaining("no group 999");
    assertThatThrownBy(() -> library.setIgnored(List.of(getFace("a1.png").group()), true))
        .hasMessageContaining("has a name");
    assertThat(describeGroups()).containsExactly("Ada: a1 a2 a3 a4", "b1 b2 b3 b4");
    assertThat(library.nameGroup(getFace("b1.png").group(), "Ada", true).faceCount()).isEqualTo(4);
    assertThat(library.getGroups()).hasSize(1);
  }

  @Test
  void mergesSplitsAndIgnoredGroupsOutlastARescan() {
    SyntheticImages.copy("enrol/C/1.png", photos.resolve("c1.png"));
    SyntheticImages.copy("enrol/D/1.png", photos.resolve("d1.png"));
    scan();
    library.mergeGroups(List.of(getFace("c1.png").group(), getFace("d1.png").group()));
    library.splitFaces(List.of(getFace("a3.png").id(), getFace("a4.png").id()));
    library.setIgnored(List.of(getFace("b1.png").group()), true);
    SyntheticImages.copy("unseen/B/2.png", photos.resolve("b5.png"));
    scan();
    assertThat(describeGroups())
        .containsExactlyInAnyOrder("ignored: b1 b2 b3 b4 b5", "a1 a2", "a3 a4", "c1 d1");
    library.setIgnored(List.of(getFace("b1.png").group()), false);
    assertThat(describeGroups()).contains("b1 b2 b3 b4 b5");
  }

  @Test
  void splitFacesAreSuggestedButNotNamedAndAnswersAreRemembered() {
    scan();
    library.splitFaces(List.of(getFace("a3.png").id(), getFace("a4.png").id()));
    nameGroupOf("a1.png", "Ada");
    assertThat(findStems("Ada")).containsExactly("a1", "a2");
    assertThat(library.getSuggestions())
        .singleElement()
        .satisfies(suggestion ->
            assertThat(suggestion.faces())
                .containsExactlyInAnyOrder(getFace("a3.png"), getFace("a4.png")));

    assertThat(library.confirmFaces(List.of(getFace("a3.png").id()), "Ada").enrolledCount())
        .isOne();
    library.rejectFaces(List.of(getFace("a4.png").id()), "Ada");
    assertThat(library.getSuggestions()).isEmpty();
    assertThat(findStems("Ada")).containsExactly("a1", "a2", "a3");

    int photoCount = mien.people().getFirst().photos();
    library.rejectFaces(List.of(getFace("a3.png").id()), "Ada");
    assertThat(mien.people().getFirst().photos()).isEqualTo(photoCount - 1);
    assertThat(findStems("Ada")).containsExactly("a1", "a2");
  }

  @Test
  void pixelFeaturesLeaveFacesAsSuggestions() {
    mien.enrolment().confirm("Ada", GalleryFixtures.loadSamples("unseen/A"));
    scan();
    assertThat(findStems("Ada")).hasSize(4);
    mien.train(TrainingOptions.DEFAULT.withFeatures(FeatureKind.PIXELS));
    assertThat(describeGroups()).containsExactlyInAnyOrder("a1 a2 a3 a4", "b1 b2 b3 b4");
    assertThat(library.getSuggestions().getFirst().faces()).hasSize(4);
  }

  @Test
  void undoRevertsNamingAndMerging() {
    scan();
    List<FaceGroup> before = library.getGroups();
    UndoHistory history = mien.faces().undoHistory();
    long merged =
        history.record(
            () -> library.mergeGroups(before.stream().map(FaceGroup::number).toList()), _ -> {});
    history.record(() -> library.nameGroup(merged, "Ada", true), _ -> {});
    assertThat(findStems("Ada")).hasSize(8);
    history.undo();
    assertThat(mien.people()).isEmpty();
    assertThat(describeGroups()).containsExactly("a1 a2 a3 a4 b1 b2 b3 b4");
    history.undo();
    assertThat(library.getGroups()).isEqualTo(before);
  }
}
