package app.mien.cli;

import picocli.CommandLine.Command;

@Command(
    name = "net",
    description = "Use the network alone, on any table of numbers.",
    subcommands = {NetTrainCommand.class, NetPredictCommand.class},
    footerHeading = "%nExamples:%n",
    footer = {
      "  mien net train xor.csv --outputs 1 --save xor.json",
      "  mien net predict xor.json xor.csv"
    })
final class NetCommand {}
