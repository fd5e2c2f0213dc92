package app.mien;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import app.mien.platform.OutputFile;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.FileOutputStream;
import java.io.FileWriter;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds the arrows between packages, and confines each library to the packages that wrap it. */
class ArchitectureTest {
  private static final JavaClasses MIEN =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("app.mien");

  private static String[] toPackagePatterns(String names) {
    return Arrays.stream(names.split(" "))
        .map(name -> name.equals("api") ? "app.mien" : "app.mien." + name + "..")
        .toArray(String[]::new);
  }

  /** Each package may use only those in earlier rows, and those before it in its own row. */
  private static final List<String> LAYERS =
      List.of(
          "error",
          "platform",
          "math",
          "network",
          "tables",
          "media",
          "vision",
          "identity",
          "gallery",
          "recognition",
          "training",
          "evaluation",
          "tracking",
          "live",
          "enrolment",
          "library",
          "attendance",
          "archive",
          "report",
          "events",
          "api",
          "cli",
          "server",
          "ui",
          "launch");

  @ParameterizedTest
  @FieldSource("LAYERS")
  void packageIsUsedOnlyByLaterLayers(String layer) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            toPackagePatterns(
                String.join(" ", LAYERS.subList(LAYERS.indexOf(layer), LAYERS.size()))))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(toPackagePatterns(layer))
        .allowEmptyShould(true)
        .check(MIEN);
  }

  @ParameterizedTest(name = "{0} stays in {1}")
  @CsvSource({
    "org.ejml, network",
    "org.bytedeco, media",
    "org.opencv, media vision tracking report",
    "com.drew, media library",
    "com.adobe, media library",
    "ai.onnxruntime, vision",
    "org.sqlite, gallery",
    "java.sql, gallery",
    "de.siegmar, tables attendance report",
    "tools.jackson, media tables archive report events cli server",
    "com.hivemq, events",
    "picocli, cli",
    "javafx, ui",
    "atlantafx, ui",
    "io.javalin, server",
  })
  void libraryIsConfinedToItsPackages(String library, String allowedPackages) {
    noClasses()
        .that()
        .resideOutsideOfPackages(toPackagePatterns(allowedPackages))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(MIEN);
  }

  @Test
  void frontEndsUseNoRepositoryAndNoFeatureSpace() {
    noClasses()
        .that()
        .resideInAnyPackage(toPackagePatterns("cli server ui"))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "app\\.mien\\..*(Repository|\\.Gallery|GalleryEditor|\\.Enroller|\\.FeatureSpace|TrainingPlan|TrainingRun|\\.Importer|\\.Exporter)")
        .check(MIEN);
  }

  @Test
  void viewModelsKnowNoViews() {
    noClasses()
        .that()
        .resideInAPackage("app.mien.ui..")
        .and()
        .haveSimpleNameEndingWith("Model")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "javafx.scene",
            "javafx.scene.control..",
            "javafx.scene.layout..",
            "javafx.stage..",
            "app.mien.ui.controls..")
        .check(MIEN);
  }

  @Test
  void onlyOutputFileWritesFiles() {
    Set<String> writingMethods =
        Set.of(
            "write",
            "writeString",
            "newOutputStream",
            "newBufferedWriter",
            "newByteChannel",
            "copy",
            "move");
    noClasses()
        .that()
        .doNotBelongToAnyOf(OutputFile.class)
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "writes a file",
                access ->
                    (access.getTargetOwner().isEquivalentTo(Files.class)
                            && writingMethods.contains(access.getName()))
                        || access.getName().startsWith("imwrite")))
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(
            FileOutputStream.class,
            FileWriter.class,
            RandomAccessFile.class,
            StandardOpenOption.class)
        .check(MIEN);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("app.mien.(*)..").should().beFreeOfCycles().check(MIEN);
  }
}
