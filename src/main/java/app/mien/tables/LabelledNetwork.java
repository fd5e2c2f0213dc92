package app.mien.tables;

import app.mien.network.Network;
import app.mien.tables.Column.Categorical;
import java.util.List;

/** A network, such as a gallery's, with a name for each output and no scaling. */
public record LabelledNetwork(Network network, List<String> names) {
  /** The content of its network file. */
  public byte[] toJson() {
    return NetworkFile.toJson(
        new TableNetwork(
            network,
            TableNetwork.createUnscaledColumns(network.getInputCount()),
            List.of(new Categorical("name", names))));
  }
}
