package dev.coppice.tests.packaged;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each jar that bundles libraries carries their notices. */
class NoticesIT {
  /** What comes before the part of a package's name that tells its library. */
  private static final String PREFIX =
      "^(META-INF/versions/\\d+/)?(dev/coppice/(spark/)?shaded/|shaded/parquet/)?((org|com|de|apache|google)/)*";

  @ParameterizedTest
  @CsvSource({
    "engine/target/coppice-jdbc.jar, Apache Thrift",
    "cli/target/coppice.jar, Remko Popma",
    "spark/target/coppice-spark.jar, The Apache Software Foundation"
  })
  void everyLibraryThatHasAClassHasItsNotice(String name, String credit) throws IOException {
    Path jar = Path.of("..", name);
    String notices = noticesIn(jar);
    List<String> libraries =
        PackagedJarsIT.filesIn(jar).stream()
            .filter(file -> file.endsWith(".class"))
            .map(file -> file.replaceFirst("com/google/(common|thirdparty)/", "guava/"))
            .map(file -> file.replaceFirst("net/jpountz/", "lz4/"))
            .map(file -> file.replaceFirst(PREFIX, "").replaceFirst("/.*", ""))
            .filter(library -> !library.matches("dev|storage"))
            .distinct()
            .toList();
    String headings =
        notices.lines().filter(line -> line.startsWith("Library ")).collect(Collectors.joining());
    assertThat(libraries)
        .contains("roaringbitmap")
        .allSatisfy(library -> assertThat(headings).containsIgnoringCase(library));
    // The authors of hashes that hash4j ports are named only in its sources.
    assertThat(notices).contains(credit, "Aleksey Vaneev", "Yann Collet", "END OF TERMS");
  }

  static String noticesIn(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return new String(
          zip.getInputStream(zip.getEntry("META-INF/THIRD-PARTY-NOTICE.txt")).readAllBytes(),
          UTF_8);
    }
  }
}
