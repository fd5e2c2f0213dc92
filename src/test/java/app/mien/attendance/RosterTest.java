package app.mien.attendance;

import static app.mien.SyntheticImages.sample;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.gallery.DateRange;
import app.mien.gallery.Excuse;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.recognition.Enrolment;
import app.mien.recognition.Progress;
import app.mien.report.AttendanceFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RosterTest {
  @TempDir Path directory;
  private Mien mien;

  @BeforeEach
  void openGallery() {
    mien = Mien.open(directory.resolve("home"));
  }

  @AfterEach
  void closeGallery() {
    mien.close();
  }

  private RosterImportReport importRoster(byte[] csv, @Nullable Path photos) throws IOException {
    return mien.roster()
        .importFrom(Files.write(directory.resolve("roster.csv"), csv), photos, Progress.NONE);
  }

  /** In {@code csv}, a slash is a line end. */
  private RosterImportReport importRoster(String csv) throws IOException {
    return importRoster(csv.replace('/', '\n').getBytes(UTF_8), null);
  }

  private List<String> describeMembers() {
    return mien.people().stream().map(AttendanceFormat::formatMember).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,group/007,José Doe,4B/12,Ann,",
        "\ufeffGROUP ;Name;ID\r/4B;Jose\u0301\u00a0Doe;007\r/;;\r/;Ann;12\r/",
        "sep=\t/Members, 2027//Member ID\tPhone\tFull name\tClass/007\t1\t\"José/Doe\"\t4B/12\t2\tAnn",
        "id,first_name,last_name,group,/\"=\"\"007\"\"\", José, Doe, 4B,/12.0,Ann,,,/12.0,Ann,,,",
        "Name,Club roster/id,name,group/'007,José Doe,4B/id,name,group/12,Ann"
      })
  void aRosterIsReadHoweverASpreadsheetSavedIt(String csv) throws IOException {
    importRoster(csv);

    assertThat(describeMembers()).containsExactly("José Doe (007, 4B)", "Ann (12)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id,group/1,4B                | no column titled "name"
          id,name                      | no members
          id,name/1,Ann/2,             | line 3: The row has no name
          id,name/1,Ann/2,Doe, Jane    | line 3: The row has more cells
          id,name/1,Ann/1,Bob          | line 3: The id 1 is also on line 2
          name/Ann/Ann                 | line 3: "Ann" is also on line 2
          id,name/1,Ann/1.2E+11,Bob    | replaced a value with 1.2E+11
          id,name/1,Ann/#REF!,Bob      | replaced a value with #REF!
          name,id/Ann,1/Total,2        | "Total" is not a name
          id,name/1,Ann/2,Unknown      | line 3: A person cannot be called
          id,name/1,Ann/Ann,Bob        | already identifies "Ann"
          """)
  void anInvalidRosterNamesTheCauseAndChangesNothing(String csv, String cause) {
    assertThatThrownBy(() -> importRoster(csv))
        .isInstanceOf(MienException.class)
        .hasMessageContaining(cause);
    assertThat(mien.people()).isEmpty();
  }

  @Test
  void utf16IsReadAndALegacyCodePageIsExplained() throws IOException {
    assertThatThrownBy(() -> importRoster("name\nJosé".getBytes(ISO_8859_1), null))
        .hasMessageContaining("UTF-8");

    importRoster("\ufeffname\tid\r\nJosé\t1".getBytes(StandardCharsets.UTF_16LE), null);
    assertThat(describeMembers()).containsExactly("José (1)");
  }

  @Test
  void aSecondImportUpdatesByIdAndKeepsWhatItDoesNotState() throws IOException {
    mien.faces().addPerson("ann lee");
    mien.faces().addPerson("3");
    importRoster("id,name,group/007,Ann Lee,4B/2,Bob,4B/3,Cy,5A");

    RosterImportReport report = importRoster("id,name/7,Ann Lee/2,Bob Marr/4,Di");

    assertThat(describeMembers())
        .containsExactly("Ann Lee (007, 4B)", "Cy (3, 5A)", "Bob Marr (2, 4B)", "Di (4)");
    assertThat(report.formatSummary()).startsWith("Members: 1 added, 1 updated, 1 unchanged");
    assertThat(report.membersNotInRoster()).map(Person::name).containsExactly("Cy");
  }

  @Test
  void namesakesAreToldApartByIdOrGroupOnlyWhileTheyShareTheName() throws IOException {
    String csv = "id,name,group/1,Jane Doe,4B/2,Jane Doe,4B/,Sam,4B/,Sam,5A";
    importRoster(csv);

    assertThat(importRoster(csv).unchangedCount()).isEqualTo(4);
    assertThat(mien.people())
        .map(Person::name)
        .containsExactly("Jane Doe (1)", "Jane Doe (2)", "Sam (4B)", "Sam (5A)");
    assertThatThrownBy(() -> mien.forget("Jane Doe"))
        .hasMessageContaining("Jane Doe (1), Jane Doe (2)");
    assertThatThrownBy(() -> mien.faces().addPerson("Jane Doe"))
        .hasMessageContaining("2 people are called");
    assertThatThrownBy(() -> importRoster("name/Sam")).hasMessageContaining("Give this row an id");

    mien.forget("1");
    assertThat(mien.faces().getPerson("Jane Doe (2)").name()).isEqualTo("Jane Doe");
  }

  @Test
  void aMergedPersonKeepsTheIdGroupAndExcuses() throws IOException {
    importRoster("id,name,group/1,Jane Doe,4B");
    mien.faces().addPerson("Jane");
    mien.attendance().schedules().excuse("1", DateRange.ofDay(LocalDate.of(2027, 1, 4)), null);

    Person merged = mien.merge("1", "Jane");

    assertThat(describeMembers()).containsExactly("Jane (1, 4B)");
    assertThat(mien.attendance().schedules().findExcuses())
        .map(Excuse::person)
        .containsExactly(merged.id());
  }

  @ParameterizedTest
  @CsvSource({
    "1042_Jane Doe.jpg, 1042",
    "1042Jane.jpg, 1042",
    "104.jpg, 104",
    "10420.jpg, ''",
    "7 front.png, 007",
    "a-1-2.jpg, A-1-2",
    "A-1_2.jpg, A-1",
    "zoe_martin (2).jpg, 007",
    "'Martin, Zoë.jpg', 007",
    "Zoë Martin/front.jpg, 007",
    "Jane Doe.jpg, 104 1042",
    "Jane Doe (104).jpg, 104",
    "Jane Doe/1042.jpg, 1042",
    "Zoë Martin/104.jpg, 104 007",
    "IMG_1042.jpg, ''"
  })
  void aPhotoBelongsToTheIdThatStartsItsNameOrElseToTheName(String file, String expectedIds) {
    List<Person> people =
        Stream.of("104,Jane Doe", "1042,Jane Doe", "007,Zoë Martin", "A-1,Al", "A-1-2,Bo")
            .map(row -> row.split(","))
            .map(row -> new Person(0, row[1] + " (" + row[0] + ")", 0, row[1], row[0], null, false))
            .toList();

    assertThat(
            new PhotoMatcher(people)
                .findCandidates(Path.of(file)).stream()
                    .map(Person::memberId)
                    .collect(Collectors.joining(" ")))
        .isEqualTo(expectedIds);
  }

  @Test
  void photosAreEnrolledAndAnArchivedMemberKeepsAttendanceButNoFace() throws IOException {
    Path photos = Files.createDirectory(directory.resolve("photos"));
    Files.copy(sample("enrol/A/1.png"), photos.resolve("1_Jane Doe.png"));
    Files.copy(sample("enrol/B/1.png"), photos.resolve("2.png"));
    Files.copy(sample("enrol/C/1.png"), photos.resolve("visitor.png"));
    Files.writeString(photos.resolve("Cy.jpg"), "not a photo");
    byte[] csv = "id,name\n1,Jane Doe\n2,Jane Doe\n3,Cy".getBytes(UTF_8);

    RosterImportReport report = importRoster(csv, photos);
    assertThat(report.membersWithoutPhoto()).map(Person::name).containsExactly("Cy");
    assertThat(report.photosWithoutMember())
        .map(Enrolment.Skip::file)
        .containsExactly(photos.resolve("visitor.png"));
    assertThat(report.unusablePhotos())
        .map(Enrolment.Skip::file)
        .containsExactly(photos.resolve("Cy.jpg"));
    assertThat(GalleryFixtures.identifyName(mien, "enrol/A/1.png")).isEqualTo("Jane Doe (1)");

    Sighting visit = mien.attendance().addVisit("1", Instant.now(), Instant.now());
    mien.gallery().sightings().putSnapshot(visit.id(), new byte[] {1});
    mien.roster().archive("1");

    assertThat(importRoster(csv, photos).addedPhotoCount()).isZero();
    assertThat(GalleryFixtures.identifyName(mien, "enrol/A/1.png")).isEqualTo("Unknown");
    assertThat(mien.attendance().readSnapshot(visit.id())).isEmpty();
    LocalDate day = LocalDate.ofInstant(visit.arrived(), ZoneId.systemDefault());
    assertThat(
            mien.attendance()
                .getSheet(AttendanceQuery.between(day, day.plusDays(3)).withMember("1"))
                .streamRows()
                .map(AttendanceRow::status))
        .startsWith(AttendanceStatus.PRESENT)
        .hasSizeLessThan(3);

    mien.enrol("1", List.of(sample("enrol/A/1.png")));
    assertThat(mien.faces().getPerson("1").archived()).isFalse();
  }
}
