package dev.coppice.tests.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jars, each in a JVM of its own with no flags. */
class PackagedJarsIT {
  private static final Path MODULE = Path.of("").toAbsolutePath();
  private static final Path DRIVER = MODULE.resolveSibling("engine/target/coppice-jdbc.jar");

  @TempDir Path directory;

  /** This JDK, and those in {@code -Djdks=HOME,HOME}. */
  static Stream<Path> jdks() {
    Stream<String> others = Stream.of(System.getProperty("jdks", "").split(",", -1));
    return Stream.concat(
        Stream.of(Run.JAVA_HOME), others.filter(home -> !home.isEmpty()).map(Path::of));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void theDriverWorksAlonePrintsNothingAndRegistersNoOther(Path jdk)
      throws IOException, InterruptedException {
    assertProbePasses(jdk);
  }

  @Test
  void theDriverIgnoresTheSettingsOfTheApplicationsLibraries()
      throws IOException, InterruptedException {
    assertProbePasses(
        Run.JAVA_HOME,
        "-Dslf4j.provider=com.example.Logging",
        "-Dcalcite.default.charset=none",
        "-Dsaffron.default.charset=none");
  }

  @Test
  void theDriverHasNoNameThatAnotherJarCouldHave() throws IOException {
    assertThat(filesIn(DRIVER))
        .filteredOn(name -> !name.matches("(META-INF/versions/\\d+/)?dev/coppice/.*"))
        .filteredOn(name -> !name.matches("META-INF/(maven/.*|[\\w-]*(LICENSE|NOTICE)(\\.txt)?)"))
        .filteredOn(name -> !name.startsWith("META-INF/services/dev.coppice."))
        .containsExactlyInAnyOrder("META-INF/MANIFEST.MF", "META-INF/services/java.sql.Driver");
  }

  @Test
  void everyClassOfTheDesugaredDriverVerifies() throws IOException, ClassNotFoundException {
    URL[] jar = {DRIVER.toUri().toURL()};
    List<String> files = filesIn(DRIVER);
    assertThat(files)
        .contains(
            "dev/coppice/planner/Planner$$Lambdas0.class",
            "dev/coppice/engine/session/classes.txt");
    try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
      for (String file : files) {
        if (file.startsWith("dev/") && file.endsWith(".class")) {
          String name = file.replaceFirst("\\.class$", "").replace('/', '.');
          try {
            assertThat(Class.forName(name, false, loader).getConstructors()).isNotNull();
          } catch (NoClassDefFoundError optionalLibrary) {
            assertThat(name).startsWith("dev.coppice.shaded.");
          }
        }
      }
    }
  }

  @Test
  void theDriverIsPureJava() throws IOException {
    assertThat(filesIn(DRIVER)).noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib)"));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void theShellPrintsTheResultAndNothingElse(Path jdk) throws IOException, InterruptedException {
    String jar = "../cli/target/coppice.jar";
    String sql = "SELECT 6 * 7 AS answer";
    assertThat(Run.of(MODULE, Run.java(jdk), "-jar", jar, "--format", "json", "-c", sql))
        .isEqualTo(new Run(0, "[{\"ANSWER\":42}]\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"storage", "planner", "engine", "cli"})
  @Tag("javadoc")
  void aPublishedModuleHasSourcesAndJavadoc(String module) throws IOException {
    String jar =
        "../%s/target/coppice-%1$s-%s".formatted(module, System.getProperty("coppice.version"));
    assertThat(filesIn(Path.of(jar + "-sources.jar"))).anyMatch(name -> name.endsWith(".java"));
    assertThat(filesIn(Path.of(jar + "-javadoc.jar"))).contains("index.html");
  }

  @ParameterizedTest
  @CsvSource({
    "engine/target/coppice-jdbc.jar, dev.coppice.jdbc",
    "storage/target/coppice-storage-%s.jar, dev.coppice.storage",
    "planner/target/coppice-planner-%s.jar, dev.coppice.planner",
    "engine/target/coppice-engine-%s.jar, dev.coppice.engine",
    "cli/target/coppice.jar, dev.coppice.cli",
    "spark/target/coppice-spark.jar, dev.coppice.spark"
  })
  void aJarNamesItsModule(String path, String name) throws IOException {
    try (JarFile jar = new JarFile("../" + path.formatted(System.getProperty("coppice.version")))) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Automatic-Module-Name"))
          .isEqualTo(name);
    }
  }

  static List<String> filesIn(Path archive) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      return zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();
    }
  }

  private void assertProbePasses(Path jdk, String... options)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Run.java(jdk)));
    command.addAll(List.of(options));
    String classPath = DRIVER + File.pathSeparator + MODULE.resolve("target/test-classes");
    command.addAll(List.of("-cp", classPath, DriverProbe.class.getName(), directory.toString()));
    assertThat(Run.of(directory, Map.of(), command)).isEqualTo(new Run(0, ""));
    assertThat(Files.readAllLines(directory.resolve("seen")))
        .containsExactly(
            "20000 | 99998",
            "5",
            "7",
            "0.12345678901234568",
            "42601",
            "dev.coppice.engine.jdbc.CoppiceDriver");
  }
}
