package app.mien.ui.sightings;

import app.mien.Mien;
import app.mien.attendance.AttendanceQuery;
import app.mien.attendance.AttendanceRow;
import app.mien.attendance.AttendanceService;
import app.mien.attendance.AttendanceSheet;
import app.mien.attendance.Outage;
import app.mien.gallery.DateRange;
import app.mien.gallery.Sighting;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** Everything that the screen shows of one day, as read at one moment. */
record DaySnapshot(
    LocalDate date,
    List<AttendanceRow> rows,
    List<Sighting> visits,
    List<Outage> outages,
    List<String> groups,
    boolean hasMembers,
    boolean monitored,
    boolean logging) {

  static DaySnapshot read(Mien mien, LocalDate date, ZoneId zone) {
    AttendanceService attendance = mien.attendance();
    return mien.read(() -> {
      AttendanceSheet sheet =
          attendance.getSheet(new AttendanceQuery(DateRange.ofDay(date), null, null, zone));
      return new DaySnapshot(
          date,
          sheet.streamRows().toList(),
          attendance.findVisits(date, date, null, zone),
          sheet.findOutages(),
          mien.roster().findGroups(),
          !sheet.getMembers().isEmpty(),
          sheet.isMonitored(date),
          attendance.isLogging());
    });
  }
}
