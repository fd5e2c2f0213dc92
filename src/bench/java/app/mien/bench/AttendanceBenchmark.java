package app.mien.bench;

import app.mien.Mien;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.MonitoringRepository;
import app.mien.gallery.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times a month's sheet for 2,000 members and 1,000,000 sightings, as whole processes of the
 * launcher. Arguments: the launcher's path, and optionally the sighting count.
 */
public final class AttendanceBenchmark {
  private static final int MEMBER_COUNT = 2000;
  private static final int DAY_COUNT = 31;
  private static final int ROUNDS = 5;

  private AttendanceBenchmark() {}

  public static void main(String[] args) throws IOException, SQLException {
    int sightingCount = args.length > 1 ? Integer.parseInt(args[1]) : 1_000_000;
    Path home = Files.createTempDirectory("mien-attendance");
    LocalDate first = LocalDate.now(ZoneId.systemDefault()).minusDays(DAY_COUNT);
    createGallery(home, first, sightingCount);
    for (String file : List.of("sheet.csv", "sheet.xlsx")) {
      List<?> command =
          List.of(
              args[0],
              "--home",
              home,
              "attendance",
              "--from",
              first,
              "--to",
              "yesterday",
              "--output",
              home.resolve(file));
      List<ResourceUsage> runs =
          Stream.generate(() -> ResourceUsage.of(command))
              .limit(ROUNDS)
              .sorted(Comparator.comparingDouble(ResourceUsage::seconds))
              .toList();
      if (runs.getFirst().countLines("Saved 62,000 rows") != 1) {
        throw new IllegalStateException("The sheet is incomplete: " + runs.getFirst().output());
      }
      System.out.printf(
          Locale.ROOT,
          "%s from %,d sightings: median %.2f s (%.2f to %.2f), %.2f s of processor time, at most %.0f MB%n",
          file,
          sightingCount,
          runs.get(ROUNDS / 2).seconds(),
          runs.getFirst().seconds(),
          runs.getLast().seconds(),
          runs.get(ROUNDS / 2).cpuSeconds(),
          runs.stream().mapToDouble(ResourceUsage::getPeakMegabytes).max().orElseThrow());
      Files.delete(home.resolve(file));
    }
    Files.delete(home.resolve("gallery.db"));
    Files.delete(home);
  }

  /** Every sighting lies in the month, and rows are stored in no order of time or member. */
  private static void createGallery(Path home, LocalDate first, int sightingCount)
      throws SQLException {
    Instant start = first.atStartOfDay(ZoneId.systemDefault()).toInstant();
    try (Mien mien = Mien.open(home)) {
      mien.write(() ->
          IntStream.range(0, MEMBER_COUNT)
              .mapToObj(index ->
                  mien.roster()
                      .add(
                          new MemberDetails("Member " + index, "M" + index, "Group " + index % 40)))
              .toList());
      mien.attendance()
          .schedules()
          .setSchedule(
              new Schedule(
                  null, LocalDate.EPOCH, EnumSet.allOf(DayOfWeek.class), LocalTime.of(9, 0), 5));
      mien.gallery()
          .monitoring()
          .merge(new MonitoringRepository.Interval("door", start, Instant.now()));
    }
    var random = new SplittableRandom(1);
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + home.resolve("gallery.db"));
        Statement pragma = connection.createStatement();
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO sighting VALUES (NULL, ?1, ?2, ?2 + 5000, 'door', ?3, ?2, ?4, 0)")) {
      pragma.execute("PRAGMA cache_size = -400000");
      connection.setAutoCommit(false);
      for (int index = 0; index < sightingCount; index++) {
        insert.setInt(1, 1 + random.nextInt(MEMBER_COUNT));
        insert.setLong(
            2, start.toEpochMilli() + random.nextLong(Duration.ofDays(DAY_COUNT).toMillis()));
        insert.setString(3, new UUID(random.nextLong(), random.nextLong()).toString());
        insert.setBoolean(4, random.nextInt(20) > 0);
        insert.executeUpdate();
      }
      connection.commit();
    }
  }
}
