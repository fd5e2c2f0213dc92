package app.mien.cli;

import app.mien.Mien;
import app.mien.enrolment.PersonDetails;
import app.mien.gallery.Person;
import app.mien.identity.IdentityCode;
import app.mien.report.IdentificationFormat;
import app.mien.report.JsonLine;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "people",
    description = "List, import, correct and forget the people in the gallery.",
    commandListHeading = "%nCommands:%n",
    subcommands = {
      PeopleCommand.ListCommand.class,
      PeopleCommand.ShowCommand.class,
      RosterSubcommands.ImportRosterCommand.class,
      RosterSubcommands.AddMemberCommand.class,
      RosterSubcommands.EditMemberCommand.class,
      PeopleSubcommands.RemovePhotoCommand.class,
      PeopleSubcommands.MovePhotoCommand.class,
      PeopleSubcommands.RejectCommand.class,
      PeopleSubcommands.RenameCommand.class,
      PeopleSubcommands.MergeCommand.class,
      RosterSubcommands.ArchiveMemberCommand.class,
      RosterSubcommands.RestoreMemberCommand.class,
      PeopleSubcommands.ForgetCommand.class
    },
    footer = {
      "%nExamples:",
      "  mien people list --json",
      "  mien people import roster.csv --photos id-photos",
      "  mien people show A",
      "  mien people reject A lookalike.jpg",
      "  mien people forget A"
    })
final class PeopleCommand extends GalleryCommand {
  @Override
  void run(Mien mien) {
    printPeople(this, mien.people(), false);
  }

  private static void printPeople(Subcommand command, List<Person> people, boolean json) {
    if (people.isEmpty()) {
      command.err().println(getEmptyGalleryMessage());
    }
    int width = Math.min(40, people.stream().mapToInt(p -> p.name().length()).max().orElse(0));
    var lines = new StringBuilder();
    for (int bit = 0; bit < people.size(); bit++) {
      Person person = people.get(bit);
      var code = new IdentityCode(bit, people.size());
      lines.append(json ? toJson(person, code) : toText(person, code, width));
      lines.append(System.lineSeparator());
    }
    command.out().print(lines);
  }

  private static String toJson(Person person, IdentityCode code) {
    return JsonLine.of(json -> {
      json.writeStringProperty("name", person.plainName());
      IdentificationFormat.writeCode(json, code);
      json.writeNumberProperty("photos", person.photos());
      json.writeStringProperty("member_id", person.memberId());
      json.writeStringProperty("group", person.group());
      json.writeStringProperty("label", person.name());
      json.writeBooleanProperty("archived", person.archived());
    });
  }

  private static String toText(Person person, IdentityCode code, int width) {
    String padding = " ".repeat(2 + Math.max(0, width - person.name().length()));
    return person.name()
        + padding
        + code.brief()
        + "  "
        + formatCount(person.photos(), "photo")
        + (person.memberId() == null ? "" : "  id " + person.memberId())
        + (person.group() == null ? "" : "  group " + person.group())
        + (person.archived() ? "  archived" : "");
  }

  @Command(name = "list", description = "Each person's name, code, number of photos, id and group.")
  static final class ListCommand extends GalleryCommand {
    @Option(names = "--json", description = "Print one JSON object a person.")
    boolean json;

    @Override
    void run(Mien mien) {
      printPeople(this, mien.people(), json);
    }
  }

  @Command(name = "show", description = "The ids of a person's photos and \"not\" patterns.")
  static final class ShowCommand extends GalleryCommand {
    @Parameters(paramLabel = "NAME")
    String name;

    @Option(names = "--json", description = "Print one JSON object a photo or pattern.")
    boolean json;

    @Override
    void run(Mien mien) {
      Person person = mien.faces().getPerson(name);
      PersonDetails details = mien.faces().getDetails(person);
      details
          .photos()
          .forEach(photo -> print(photo, "photo", "left out: it seems to show someone else"));
      details
          .negativeSamples()
          .forEach(sample ->
              print(sample, "not-this-person", "inactive: it was made with other features"));
    }

    private void print(PersonDetails.Item item, String kind, String inactiveReason) {
      if (json) {
        out()
            .println(
                JsonLine.of(line ->
                    line.writeStringProperty("id", item.id())
                        .writeStringProperty("kind", kind)
                        .writeStringProperty("added", item.added().toString())
                        .writeBooleanProperty("active", item.active())));
        return;
      }
      LocalDate added = LocalDate.ofInstant(item.added(), ZoneId.systemDefault());
      out()
          .println(
              item.id()
                  + "  "
                  + kind
                  + ", added "
                  + added
                  + (item.active() ? "" : ", " + inactiveReason));
    }
  }
}
