package app.mien.cli;

import app.mien.report.CsvLine;
import app.mien.report.JsonLine;
import app.mien.tables.Column;
import app.mien.tables.NetworkFile;
import app.mien.tables.Prediction;
import app.mien.tables.Prediction.PredictedClass;
import app.mien.tables.TableNetwork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = {
      "Print a network's answer for each row of a table, as CSV.",
      "The table may have the target columns too, and the answers are then scored."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  mien net predict net.json new.csv > answers.csv",
      "  mien net predict net.json new.csv --json"
    })
final class NetPredictCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "NET.json", description = "The network file.")
  Path network;

  @Parameters(index = "1", paramLabel = "DATA.csv", description = "The table.")
  Path data;

  @Option(names = "--json", description = "Print one JSON object for each row.")
  boolean json;

  @Mixin TableOptions tableOptions;

  private boolean headerWritten;

  @Override
  void run() {
    TableNetwork model = NetworkFile.read(network);
    var score = model.predict(tableOptions.read(data), answer -> print(model.targets(), answer));
    out().flush();
    score.ifPresent(
        s -> err().println("Against the table's targets: " + NetTrainReport.formatText(s)));
  }

  private void print(List<Column> targets, Prediction answer) {
    if (!json && !headerWritten) {
      out().println(CsvLine.of(formatHeader(targets)));
      headerWritten = true;
    }
    // Unlike println, this does not flush at every row.
    out().print((json ? formatJson(answer) : formatCsv(targets, answer)) + System.lineSeparator());
  }

  private static List<String> formatHeader(List<Column> targets) {
    var names = new ArrayList<String>();
    for (int t = 0; t < targets.size(); t++) {
      Column target = targets.get(t);
      String name = target.name().isEmpty() ? "y" + (t + 1) : target.name();
      names.add(name);
      if (target instanceof Column.Categorical) {
        names.add(name + " code");
      }
    }
    return names;
  }

  private static String formatCsv(List<Column> targets, Prediction answer) {
    var cells = new ArrayList<@Nullable Object>();
    Iterator<PredictedClass> choices = answer.choices().iterator();
    int at = 0;
    for (Column target : targets) {
      if (target instanceof Column.Categorical) {
        PredictedClass choice = choices.next();
        cells.add(choice.name());
        cells.add(choice.code());
      } else {
        cells.add(answer.outputs().get(at));
      }
      at += target.width();
    }
    return CsvLine.of(cells);
  }

  private static String formatJson(Prediction answer) {
    return JsonLine.of(json -> {
      json.writeArrayPropertyStart("outputs");
      answer.outputs().forEach(json::writeNumber);
      json.writeEndArray();
      List<PredictedClass> choices = answer.choices();
      if (choices.size() == 1) {
        json.writeStringProperty("name", choices.getFirst().name());
        json.writeStringProperty("code", choices.getFirst().code());
      } else if (choices.size() > 1) {
        json.writeArrayPropertyStart("names");
        choices.forEach(choice -> json.writeString(choice.name()));
        json.writeEndArray().writeArrayPropertyStart("codes");
        choices.forEach(choice -> json.writeString(choice.code()));
        json.writeEndArray();
      }
    });
  }
}
