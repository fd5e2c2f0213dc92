package app.mien.ui.people;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.enrolment.EnrolmentService;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.MemberRepository;
import app.mien.gallery.Person;
import app.mien.ui.model.FxToolkit;
import app.mien.ui.model.ModelFixture;
import app.mien.vision.FaceCrop;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeopleModelTest {
  @TempDir Path home;

  private static List<String> listAfter(PeopleModel model, Runnable change) {
    FxToolkit.run(change);
    return model.visiblePeople.get().stream().map(Person::name).toList();
  }

  @Test
  void peopleAreSortedAndSearchedByNameMemberIdAndGroup() {
    try (var fixture = new ModelFixture(home, "B")) {
      MemberRepository members = fixture.other.gallery().members();
      members.add(new MemberDetails("Émile", "1042", "4B"));
      members.add(new MemberDetails("ada", "007", "5A"));
      members.add(new MemberDetails("Zoe", "1043", "4B"));
      fixture.synchronise();
      var model = FxToolkit.call(() -> new PeopleModel(fixture.gallery));

      assertThat(listAfter(model, () -> {})).containsExactly("ada", "B", "Émile", "Zoe");
      assertThat(listAfter(model, () -> model.sortOrder.set(PeopleModel.SortOrder.NEWEST)))
          .containsExactly("Zoe", "ada", "Émile", "B");
      assertThat(listAfter(model, () -> model.sortOrder.set(PeopleModel.SortOrder.FEWEST_PHOTOS)))
          .containsExactly("ada", "Émile", "Zoe", "B");
      assertThat(listAfter(model, () -> model.sortOrder.set(PeopleModel.SortOrder.GROUP)))
          .containsExactly("Émile", "Zoe", "ada", "B");
      assertThat(listAfter(model, () -> model.searchText.set("007"))).containsExactly("ada");
      assertThat(listAfter(model, () -> model.searchText.set("4b")))
          .containsExactly("Émile", "Zoe");
      assertThat(listAfter(model, () -> model.searchText.set(" 4b  EMI"))).containsExactly("Émile");
      assertThat(model.formatSubtitle(fixture.getPerson("Zoe"))).isEqualTo("1043 · 4B");
      assertThat(model.formatSubtitle(fixture.getPerson("B"))).isEqualTo("1000");
    }
  }

  @Test
  void tooFewTooSimilarAndSuspectPhotosAreMarked() {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      EnrolmentService enrolment = fixture.other.enrolment();
      enrolment.addUnchecked("B", GalleryFixtures.loadSamples("strangers/1.png"));
      enrolment.addUnchecked("C", GalleryFixtures.loadSamples("enrol/C/1.png"));
      FaceCrop crop = GalleryFixtures.getCrop("enrol/D/1.png");
      enrolment.addUnchecked(
          "D",
          Stream.of("1", "2", "3").map(digest -> enrolment.createSample(crop, digest)).toList());
      fixture.other.faces().addPerson("E");
      fixture.synchronise();
      var model = FxToolkit.call(() -> new PeopleModel(fixture.gallery));

      assertThat(listAfter(model, () -> model.warningsOnly.set(true)))
          .containsExactly("B", "C", "D", "E");
      assertThat(model.visiblePeople.get())
          .map(model::getAdvice)
          .containsExactly(
              PhotoAdvice.SUSPECT,
              PhotoAdvice.TOO_FEW,
              PhotoAdvice.TOO_SIMILAR,
              PhotoAdvice.NO_PHOTOS);
    }
  }

  @Test
  void theSelectionFollowsARenameAndEndsWithThePerson() {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      var model = FxToolkit.call(() -> new PeopleModel(fixture.gallery));
      FxToolkit.run(() -> model.selectIndex(0));
      fixture.other.rename("A", "Z");
      FxToolkit.waitUntil(() ->
          Stream.ofNullable(model.selection.get())
              .anyMatch(selection -> selection.person().name().equals("Z")));
      assertThat(requireNonNull(model.selection.get()).details().photos()).hasSize(5);
      assertThat(FxToolkit.call(model::getSelectedIndex)).isEqualTo(1);

      fixture.other.forget("Z");
      FxToolkit.waitUntil(() -> model.selection.get() == null);
    }
  }
}
