package app.mien.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.gallery.StoredFace;
import app.mien.vision.FaceCrop;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThumbnailCacheTest {
  @TempDir Path home;

  private static Image load(Consumer<ObjectProperty<@Nullable Image>> request) {
    var target = new SimpleObjectProperty<@Nullable Image>();
    FxToolkit.run(() -> request.accept(target));
    FxToolkit.waitUntil(() -> target.get() != null);
    return Objects.requireNonNull(target.get());
  }

  @ParameterizedTest
  @ValueSource(strings = {"exception", "error"})
  void aFailedReadDoesNotStopOtherThumbnails(String brokenId) {
    try (var fixture = new ModelFixture(home, "A")) {
      BiFunction<Mien, String, Optional<FaceCrop>> loader =
          (mien, photoId) ->
              switch (photoId) {
                case "exception" -> throw new IllegalStateException(photoId);
                case "error" -> throw new UnsatisfiedLinkError(photoId);
                default -> mien.faces().loadCrop(photoId);
              };
      var cache = FxToolkit.call(() -> new ThumbnailCache(fixture.gallery, loader));
      var broken = new SimpleObjectProperty<@Nullable Image>();
      FxToolkit.run(() -> cache.show(brokenId, broken));

      assertThat(load(target -> cache.show(fixture.getPerson("A"), target)).getWidth())
          .isEqualTo(FaceCrop.SIZE);
      assertThat(broken.get()).isNull();
    }
  }

  @Test
  void aRemovedPhotoIsNoLongerTheCoverEvenAtAnEqualPhotoCount() {
    try (var fixture = new ModelFixture(home, "A")) {
      var cache = FxToolkit.call(() -> new ThumbnailCache(fixture.gallery));
      Person person = fixture.getPerson("A");
      List<StoredFace> photos = fixture.other.faces().findPhotos(person);
      Image first = load(target -> cache.show(person, target));
      Image second = load(target -> cache.show(photos.get(1).id(), target));

      fixture.other.faces().removePhoto(photos.getFirst().id());
      fixture.other.enrolment().addUnchecked("A", GalleryFixtures.loadSamples("unseen/A/2.png"));
      fixture.synchronise();

      assertThat(fixture.getPerson("A")).isEqualTo(person);
      assertThat(load(target -> cache.show(person, target))).isSameAs(second).isNotSameAs(first);
    }
  }

  @Test
  void aPhotoThatTrainingLeavesOutIsNotTheCover() {
    try (var fixture = new ModelFixture(home)) {
      fixture.other.enrolment().addUnchecked("A", GalleryFixtures.loadSamples("enrol/B/1.png"));
      String expected =
          fixture
              .other
              .enrolment()
              .addUnchecked("A", GalleryFixtures.loadSamples("enrol/A"))
              .getFirst()
              .id();
      fixture.synchronise();
      assertThat(fixture.gallery.snapshot().get().findCoverPhotoId(fixture.getPerson("A")))
          .contains(expected);
    }
  }
}
