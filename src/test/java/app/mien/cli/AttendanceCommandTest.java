package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.gallery.Gallery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttendanceCommandTest {
  private final LocalDate day = LocalDate.now(ZoneId.systemDefault()).minusDays(3);

  @TempDir Path home;

  private CommandResult run(Object... args) {
    return CommandResult.mien(
        Stream.concat(Stream.of("--home", home), Arrays.stream(args)).toArray());
  }

  @BeforeEach
  void importRosterAndLogOneDay() throws IOException {
    Path roster =
        Files.writeString(
            home.resolve("roster.csv"),
            "name,id,group\nJane Doe,1042,4B\nJane Doe,007,5A\nZoë,9,5A");
    assertThat(run("people", "import", roster).out()).contains("3 added", "no usable photo (3)");
    run("sightings", "add", "1042", "8:55", "17:05", "--date", day);
    try (Gallery gallery = Gallery.open(home)) {
      long id =
          gallery.monitoring().start("door", day.atStartOfDay(ZoneId.systemDefault()).toInstant());
      gallery.monitoring().extend(id, Instant.now());
    }
  }

  @Test
  void jsonHasThePlainNameTheIdAsTextAndTheGroup() {
    assertThat(run("attendance", "--json", "--to", day, "--group", "4b").out().strip())
        .isEqualTo(
            """
            {"date":"%s","member_id":"1042","name":"Jane Doe","group":"4B","status":"present",\
            "first_seen":"08:55","last_seen":"17:05","minutes":490,"edited":true}\
            """
                .formatted(day));
    assertThat(run("people", "list", "--json").out().lines().toList().get(1))
        .contains("\"name\":\"Jane Doe\"", "\"member_id\":\"007\",\"group\":\"5A\"");
  }

  @Test
  void schedulesHolidaysAndExcusesShapeTheSummary() {
    assertThat(run("attendance", "schedule", "--start", "8:30").out())
        .contains("Everyone: Mon Tue Wed Thu Fri Sat Sun at 08:30");
    run("attendance", "holiday", day.plusDays(1), "--group", "5A");
    run("attendance", "excuse", "007", day, "--reason", "ill");

    assertThat(
            run("attendance", "--summary", "--csv", "--from", day, "--to", day.plusDays(1))
                .out()
                .lines())
        .containsExactly(
            "\ufeffmember_id,name,group,present,late,absent,excused,unverified,unmonitored,minutes,hours,edited_days",
            "1042,Jane Doe,4B,0,1,1,0,0,0,490,8.17,1",
            "007,Jane Doe,5A,0,0,0,1,0,0,0,0.0,0",
            "9,Zoë,5A,0,0,1,0,0,0,0,0.0,0");
    assertThat(run("attendance", "--to", day).err())
        .contains("1 of 3 here, 1 late, 1 absent, 1 excused.");
  }

  @Test
  void aSharedNameOrUnknownGroupIsExplained() {
    assertThat(run("people", "archive", "-y", "Jane Doe").err())
        .contains("Jane Doe (1042), Jane Doe (007)");
    assertThat(run("attendance", "--group", "6C").err()).contains("The groups are: 4B, 5A.");
    assertThat(run("attendance", "--from", "today", "--to", day).exit()).isEqualTo(2);
  }

  @Test
  void archivingKeepsTheRowsAndForgettingErasesThem() {
    run("people", "archive", "-y", "1042");
    assertThat(run("attendance", "--to", day).out()).contains("Jane Doe (1042, 4B)");

    run("people", "forget", "-y", "1042");
    assertThat(run("attendance", "--to", day).out()).doesNotContain("1042");
  }
}
