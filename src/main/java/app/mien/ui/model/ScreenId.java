package app.mien.ui.model;

/** The screens, in the order of the side bar. */
public enum ScreenId {
  LIVE("Live"),
  PEOPLE("People"),
  PHOTOS("Photos"),
  REVIEW("Review"),
  SIGHTINGS("Attendance"),
  TRAINING("Training"),
  INSIDE("Inside");

  private final String title;

  ScreenId(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
