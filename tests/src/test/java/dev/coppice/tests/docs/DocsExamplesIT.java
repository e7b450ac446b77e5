package dev.coppice.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.packaged.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tries every example of the README and the docs on the unpacked release archive. {@link
 * Block.Kind} lists the fences. The tables and files that a page takes for granted are in {@code
 * src/test/examples}, and {@code -Dpage=plans} keeps to one page.
 */
class DocsExamplesIT {
  private static final Path GIVEN = Path.of("src/test/examples");

  private static Release release;

  @BeforeAll
  static void unpack(@TempDir Path directory) throws IOException, InterruptedException {
    release = Release.unpackInto(directory);
  }

  static List<Path> pages() throws IOException {
    return Pages.manual().stream()
        .filter(page -> page.toString().endsWith(System.getProperty("page", "") + ".md"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  @Execution(ExecutionMode.CONCURRENT)
  void examplesDoWhatThePageSays(Path page, @TempDir Path scratch)
      throws IOException, InterruptedException {
    List<Example> examples = Example.group(Block.readAll(page));
    Workspace workspace = new Workspace(release, scratch);
    Path given = GIVEN.resolve(page.getFileName().toString().replace(".md", ""));
    if (Files.isDirectory(given)) {
      workspace.furnish(given);
    }
    workspace.tryAll(examples);
  }

  @Test
  void shownOutputMayDifferOnlyInTimesAndMarkedGaps() {
    String printed = "a\nb 12.5 ms\nc\nd\n";
    assertThat(ShownOutput.isPartOf("b 3 ms\n...\nd\n", printed)).isTrue();
    assertThat(ShownOutput.isPartOf("b 3 ms\nd\n", printed)).isFalse();
    assertThat(ShownOutput.isPartOf("d\n...\na\n", printed)).isFalse();
    assertThat(ShownOutput.isPartOf(" c\n", printed)).isFalse();
  }
}
