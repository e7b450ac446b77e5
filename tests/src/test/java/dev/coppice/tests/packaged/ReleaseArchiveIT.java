package dev.coppice.tests.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the archive holds. {@code DocsExamplesIT} does the README's main job with it. */
class ReleaseArchiveIT {
  private static Release release;
  private static List<String> files;

  @BeforeAll
  static void unpack(@TempDir Path directory) throws IOException, InterruptedException {
    release = Release.unpackInto(Files.createDirectory(directory.resolve("my tools")));
    try (Stream<Path> paths = Files.walk(release.home())) {
      files =
          paths
              .filter(Files::isRegularFile)
              .map(file -> release.home().relativize(file).toString())
              .toList();
    }
  }

  @Test
  void bothFormatsHoldTheSameFiles() throws IOException {
    assertThat(files)
        .contains("bin/coppice.cmd", "README.md", "CHANGELOG.md", "docs/reference/jdbc.md");
    assertThat(PackagedJarsIT.filesIn(Release.archive("zip")))
        .map(name -> name.replace(Release.NAME + "/", ""))
        .containsExactlyInAnyOrderElementsOf(files);
  }

  @Test
  void everyBundledLibraryHasItsNotice() throws IOException {
    List<String> libraries =
        Stream.concat(PackagedJarsIT.filesIn(release.driver()).stream(), files.stream())
            .filter(name -> name.matches("dev/coppice/shaded/.*|lib/shell/(?!coppice).*\\.jar"))
            .map(name -> name.replaceAll("^dev/coppice/shaded/|^lib/shell/|[-/].*", ""))
            .distinct()
            .toList();
    String list = Files.readString(release.home().resolve("THIRD-PARTY-NOTICE.txt"));
    assertThat(libraries)
        .contains("calcite", "picocli")
        .allSatisfy(library -> assertThat(list).containsPattern("(?im)^Library .*" + library));
  }

  @Test
  void theLauncherWorksThroughALink(@TempDir Path directory)
      throws IOException, InterruptedException {
    String link = Files.createSymbolicLink(directory.resolve("c"), release.launcher()).toString();
    assertThat(
            Run.of(directory, link, "db", "--format", "csv", "-c", "SELECT CHR(233) AS letter")
                .outputOfSuccess()
                .lines())
        .containsExactly("LETTER", "é");
    assertThat(directory.resolve("db")).isNotEmptyDirectory();
    assertThat(Run.of(directory, link, "bench", "ssb"))
        .isEqualTo(
            new Run(
                1, "coppice: the benchmarks are not in the release; run them from a checkout\n"));
    Files.delete(Path.of(link));
  }
}
