package app.mien.live;

import app.mien.error.MienException;
import java.util.List;
import java.util.stream.Collectors;

/** The text of a systemd unit, a launchd agent or a Windows task that runs {@code command}. */
record ServiceDefinition(List<String> command, Autostart.Mode mode) {
  static final String LAUNCHD_LABEL = "app.mien.service";

  /** Every definition begins with it, so that no other file is ever replaced. */
  static final String MARKER = "Written by mien service install";

  ServiceDefinition {
    if (command.stream().anyMatch(argument -> argument.chars().anyMatch(Character::isISOControl))) {
      throw new MienException("A service cannot use a path that holds a control character.");
    }
  }

  String toSystemdUnit() {
    boolean isKiosk = mode == Autostart.Mode.KIOSK;
    return """
    # %s
    [Unit]
    Description=Mien %s
    StartLimitIntervalSec=0
    %s
    [Service]
    Environment=LC_ALL=C.UTF-8
    ExecStart=%s
    SuccessExitStatus=143
    Restart=on-failure
    RestartSec=5

    [Install]
    WantedBy=%s
    """
        .formatted(
            MARKER,
            mode,
            isKiosk ? "After=graphical-session.target\nPartOf=graphical-session.target\n" : "",
            // systemd expands variables in the arguments, but not in the executable's path.
            quoteForSystemd(command.getFirst())
                + command.stream()
                    .skip(1)
                    .map(argument -> " " + quoteForSystemd(argument.replace("$", "$$")))
                    .collect(Collectors.joining()),
            isKiosk ? "graphical-session.target" : "default.target");
  }

  private static String quoteForSystemd(String argument) {
    return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"").replace("%", "%%") + '"';
  }

  String toLaunchdAgent() {
    return """
    <?xml version="1.0" encoding="UTF-8"?>
    <!-- %s -->
    <plist version="1.0">
    <dict>
      <key>Label</key><string>%s</string>
      <key>ProgramArguments</key>
      <array>%s</array>
      <key>RunAtLoad</key><true/>
      <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
      <key>ProcessType</key><string>Interactive</string>
    </dict>
    </plist>
    """
        .formatted(
            MARKER,
            LAUNCHD_LABEL,
            command.stream()
                .map(argument -> "<string>" + escapeXml(argument) + "</string>")
                .collect(Collectors.joining()));
  }

  /** By default a task stops after three days and on battery, and runs at a low priority. */
  String toWindowsTask(String user) {
    return """
    <?xml version="1.0" encoding="UTF-16"?>
    <!-- %1$s -->
    <Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
      <Triggers><LogonTrigger><UserId>%2$s</UserId></LogonTrigger></Triggers>
      <Principals>
        <Principal id="Author"><UserId>%2$s</UserId><LogonType>InteractiveToken</LogonType></Principal>
      </Principals>
      <Settings>
        <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
        <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
        <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
        <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
        <Priority>5</Priority>
        <RestartOnFailure><Interval>PT1M</Interval><Count>255</Count></RestartOnFailure>
      </Settings>
      <Actions Context="Author">
        <Exec><Command>%3$s</Command><Arguments>%4$s</Arguments></Exec>
      </Actions>
    </Task>
    """
        .formatted(
            MARKER,
            escapeXml(user),
            escapeXml(quoteForWindows(command.getFirst())),
            escapeXml(
                command.stream()
                    .skip(1)
                    .map(ServiceDefinition::quoteForWindows)
                    .collect(Collectors.joining(" "))));
  }

  /** Backslashes are doubled only before a quote. */
  private static String quoteForWindows(String argument) {
    return '"'
        + argument.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceAll("(\\\\+)$", "$1$1")
        + '"';
  }

  private static String escapeXml(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
