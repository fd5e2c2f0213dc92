package app.mien.cli;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.events.EventPublisher;
import app.mien.gallery.NamedSource;
import app.mien.live.Autostart;
import app.mien.live.DeskSettings;
import app.mien.live.LiveService;
import app.mien.live.Receivers;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "service",
    description = "Start watching, or the kiosk, at each login or boot.",
    subcommands = {
      ServiceCommand.Install.class,
      ServiceCommand.Remove.class,
      ServiceCommand.Settings.class
    },
    commandListHeading = "%nCommands:%n",
    footer = {
      "%nWith no command, it shows the settings.%n%nExamples:",
      "  mien service install --mqtt mqtt://localhost --home-assistant",
      "  mien service install --kiosk --pin 2580",
      "  mien service settings --no-events"
    })
final class ServiceCommand extends GalleryCommand {
  @Override
  void run(Mien mien) {
    printSettings(out(), mien.live());
  }

  private static void printSettings(PrintWriter out, LiveService live) {
    Autostart autostart = live.getAutostart();
    DeskSettings settings = live.getSettings();
    out.println(
        "Service:            " + (autostart.isInstalled() ? autostart.getFile() : "not installed"));
    out.println("Events are sent to: " + settings.getReceivers());
    out.println("Kiosk PIN:          " + (settings.hasPin() ? "set" : "none"));
    out.println("Still-photo check:  " + (settings.isPhotoCheckEnabled() ? "on" : "off"));
  }

  /** The settings that the service, the kiosk and the window share. */
  static final class SettingOptions {
    @Option(
        names = "--no-events",
        description = "Send events nowhere, and clear Home Assistant's topics.")
    boolean clearsReceivers;

    @Option(
        names = "--pin",
        arity = "0..1",
        interactive = true,
        paramLabel = "DIGITS",
        description = "The PIN that leaves the kiosk. With no value, it is asked for.")
    @Nullable String pin;

    @Option(names = "--no-pin", description = "Remove the PIN.")
    boolean removesPin;

    @Option(
        names = "--photo-check",
        negatable = true,
        description = "Whether a visit is unverified until the face has moved. It is on at first.")
    @Nullable Boolean checksPhotos;

    void applyTo(LiveService live, Receivers receivers) {
      if ((clearsReceivers && !receivers.isEmpty()) || (removesPin && pin != null)) {
        throw new MienException("--no-events and --no-pin cannot be given with what they remove.");
      }
      if (pin != null || removesPin) {
        live.getSettings().setPin(Objects.requireNonNullElse(pin, ""));
      }
      if (checksPhotos != null) {
        live.getSettings().setPhotoCheckEnabled(checksPhotos);
      }
      if (clearsReceivers || !receivers.isEmpty()) {
        EventPublisher.saveReceivers(live, receivers);
      }
    }
  }

  @Command(
      name = "settings",
      description = "Change where events go, the kiosk's PIN and the still-photo check.",
      sortOptions = false)
  static final class Settings extends GalleryCommand {
    @Mixin ReceiverOptions receiverOptions;
    @Mixin SettingOptions settingOptions;

    @Override
    void run(Mien mien) {
      settingOptions.applyTo(mien.live(), receiverOptions.createReceivers());
      printSettings(out(), mien.live());
    }
  }

  @Command(
      name = "install",
      description = "Write and start a systemd unit, a launchd agent or a Windows logon task.",
      sortOptions = false)
  static final class Install extends GalleryCommand {
    @Option(names = "--kiosk", description = "Start the kiosk, instead of logging with no window.")
    boolean kiosk;

    @Option(names = "--no-start", description = "Do not start it before the next login or boot.")
    boolean defersStart;

    @Mixin ReceiverOptions receiverOptions;
    @Mixin SettingOptions settingOptions;

    @Override
    void run(Mien mien) {
      LiveService live = mien.live();
      settingOptions.applyTo(live, receiverOptions.createReceivers());
      boolean startsAtBoot =
          live.getAutostart()
              .install(kiosk ? Autostart.Mode.KIOSK : Autostart.Mode.WATCH, !defersStart);
      printSettings(out(), live);
      String sources =
          live.getSources().stream().map(NamedSource::name).collect(Collectors.joining(", "));
      out()
          .printf(
              "At each %s, Mien will %s %s.%n",
              startsAtBoot ? "boot" : "login",
              kiosk ? "open the kiosk on" : "log the visits at",
              sources.isEmpty() ? "the first camera" : sources);
      if (kiosk && !mien.attendance().isLogging()) {
        err()
            .println(
                "Logging is off, so the kiosk will record nobody. Turn it on in the window, under Attendance.");
      }
    }
  }

  @Command(name = "remove", description = "Stop the service and remove it. The settings stay.")
  static final class Remove extends GalleryCommand {
    @Override
    void run(Mien mien) {
      out()
          .println(
              mien.live().getAutostart().remove(true)
                  ? "Removed the service."
                  : "No service is installed.");
    }
  }
}
