package app.mien.recognition;

import app.mien.gallery.Person;
import java.util.List;

/** Probable labelling errors among the enrolled photos. */
public record LabelAuditReport(List<OutlierSample> outliers, List<DuplicateIdentity> duplicates) {
  /**
   * A photo that seems to show someone else.
   *
   * @param leftOut whether training excludes it, because most of the person's photos agree
   */
  public record OutlierSample(Person person, String photoId, boolean leftOut) {}

  /** Two names that seem to be one person. */
  public record DuplicateIdentity(Person first, Person second) {}
}
