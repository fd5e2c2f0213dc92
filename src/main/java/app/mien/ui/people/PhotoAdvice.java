package app.mien.ui.people;

import app.mien.gallery.Person;
import app.mien.training.PhotoStatistics;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.TextFormats;

/** What would improve a person's photos most. */
enum PhotoAdvice {
  NONE("", ""),
  ARCHIVED("", "They have left, and their face has been erased. Adding a photo restores them."),
  ONE_SESSION(
      "",
      "These photos look like one sitting. One from another day, or in other light, would help."),
  NO_PHOTOS("add one", "Mien cannot name them until they have a photo."),
  SUSPECT(
      "check one", "A photo seems to show someone else. Click it to confirm, move or remove it."),
  TOO_FEW(
      "too few",
      "Three or more photos are recognised more reliably. Add some from other days and angles."),
  TOO_SIMILAR(
      "too alike",
      "These photos are nearly identical. Add some from other days and angles, or in other light.");

  private final String label;
  private final String text;

  PhotoAdvice(String label, String text) {
    this.label = label;
    this.text = text;
  }

  static PhotoAdvice of(Person person, GallerySnapshot snapshot) {
    if (person.photos() == 0) {
      return person.archived() ? ARCHIVED : NO_PHOTOS;
    }
    PhotoStatistics statistics =
        snapshot.findStatistics(person).orElse(new PhotoStatistics(person.photos(), 0, 0));
    if (statistics.outlierCount() > 0) {
      return SUSPECT;
    }
    if (statistics.isTooFew()) {
      return TOO_FEW;
    }
    return statistics.isTooSimilar()
        ? TOO_SIMILAR
        : statistics.isFromOneSession() ? ONE_SESSION : NONE;
  }

  /** Whether it is marked in the list, and not only shown in the person's details. */
  boolean isWarning() {
    return !label.isEmpty();
  }

  String getText() {
    return text;
  }

  /** The last line of a person's card, such as "1 photo · too few". */
  String formatCaption(Person person) {
    String count = TextFormats.formatCount(person.photos(), "photo");
    return this == ARCHIVED ? "Archived" : isWarning() ? count + " · " + label : count;
  }
}
