package app.mien.ui.people;

import app.mien.enrolment.PersonDetails;
import app.mien.gallery.Person;
import app.mien.identity.IdentityCode;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.TextFormats;
import java.util.Comparator;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The People screen's list, its selected person, and the changes that can be made to a person. */
final class PeopleModel {
  /** The list's sort order. Ties are sorted by name. */
  enum SortOrder {
    NAME("By name"),
    GROUP("By group"),
    NEWEST("Newest first"),
    OLDEST("Oldest first"),
    FEWEST_PHOTOS("Fewest photos first");

    private final String title;

    SortOrder(String title) {
      this.title = title;
    }

    @Override
    public String toString() {
      return title;
    }
  }

  /** The selected person, with their photos. */
  record Selection(Person person, PersonDetails details, IdentityCode code, PhotoAdvice advice) {}

  final StringProperty searchText = new SimpleStringProperty("");
  final ObjectProperty<SortOrder> sortOrder = new SimpleObjectProperty<>(SortOrder.NAME);
  final BooleanProperty warningsOnly = new SimpleBooleanProperty();
  final ObjectProperty<List<Person>> visiblePeople = new SimpleObjectProperty<>(List.of());
  final IntegerProperty warningCount = new SimpleIntegerProperty();

  /** 0 if nobody is selected. */
  final LongProperty selectedId = new SimpleLongProperty();

  /** Null if nobody is selected. It follows {@link #selectedId} once the photos have been read. */
  final ObjectProperty<@Nullable Selection> selection = new SimpleObjectProperty<>();

  private final GalleryModel gallery;

  PeopleModel(GalleryModel gallery) {
    this.gallery = gallery;
    List.of(searchText, sortOrder, warningsOnly)
        .forEach(property -> property.subscribe((_, _) -> updateList()));
    selectedId.subscribe((_, _) -> loadSelection());
    gallery
        .snapshot()
        .subscribe(snapshot -> {
          warningCount.set(
              (int)
                  snapshot.people().stream()
                      .filter(person -> getAdvice(person).isWarning())
                      .count());
          warningsOnly.set(warningsOnly.get() && warningCount.get() > 0);
          updateList();
          loadSelection();
        });
  }

  ObservableValue<GallerySnapshot> snapshot() {
    return gallery.snapshot();
  }

  PhotoAdvice getAdvice(Person person) {
    return PhotoAdvice.of(person, gallery.snapshot().get());
  }

  /** The member id and group, or else the code in a small gallery; empty if neither applies. */
  String formatSubtitle(Person person) {
    String membership = TextFormats.formatMembership(person);
    return membership.isEmpty()
        ? TextFormats.formatCode(gallery.snapshot().get().getCode(person))
        : membership;
  }

  static String formatSummary(GallerySnapshot snapshot) {
    long photoCount = snapshot.people().stream().mapToLong(Person::photos).sum();
    return TextFormats.formatCount(snapshot.people().size(), "person")
        + " · "
        + TextFormats.formatCount(photoCount, "photo");
  }

  private void updateList() {
    GallerySnapshot snapshot = gallery.snapshot().get();
    Comparator<Person> byName = Comparator.comparing(snapshot::getSearchKey);
    Comparator<Person> order =
        switch (sortOrder.get()) {
          case NAME -> byName;
          case GROUP ->
              Comparator.comparing((Person person) -> person.group() == null)
                  .thenComparing(
                      person -> String.valueOf(person.group()), String.CASE_INSENSITIVE_ORDER);
          case NEWEST -> Comparator.comparingLong(Person::id).reversed();
          case OLDEST -> Comparator.comparingLong(Person::id);
          case FEWEST_PHOTOS -> Comparator.comparingInt(Person::photos);
        };
    visiblePeople.set(
        snapshot.search(searchText.get()).stream()
            .filter(person -> !warningsOnly.get() || getAdvice(person).isWarning())
            .sorted(
                Comparator.comparing(Person::archived).thenComparing(order).thenComparing(byName))
            .toList());
  }

  /** The selected person's index in {@link #visiblePeople}, or -1. */
  int getSelectedIndex() {
    return gallery
        .snapshot()
        .get()
        .find(selectedId.get())
        .map(visiblePeople.get()::indexOf)
        .orElse(-1);
  }

  /** Selects the visible person at {@code index}, which is clamped to the list. */
  void selectIndex(int index) {
    List<Person> people = visiblePeople.get();
    if (!people.isEmpty()) {
      select(people.get(Math.clamp(index, 0, people.size() - 1)));
    }
  }

  void select(Person person) {
    selectedId.set(person.id());
  }

  private void loadSelection() {
    GallerySnapshot snapshot = gallery.snapshot().get();
    Person person = snapshot.find(selectedId.get()).orElse(null);
    if (person == null) {
      selection.set(null);
      return;
    }
    gallery.read(
        mien -> mien.faces().getDetails(person),
        details -> {
          if (selectedId.get() == person.id() && snapshot.equals(gallery.snapshot().get())) {
            selection.set(
                new Selection(person, details, snapshot.getCode(person), getAdvice(person)));
          }
        });
  }
}
