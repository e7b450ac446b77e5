package dev.coppice.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Relative links lead to files and headings that exist, and the index lists every page. */
class DocsLinksTest {
  static Stream<Path> pages() throws IOException {
    return Stream.concat(
        Pages.manual().stream(),
        Stream.of("CONTRIBUTING.md", "CHANGELOG.md").map(Pages.ROOT::resolve));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void relativeLinksResolve(Path page) throws IOException {
    for (String link : Outline.of(page).links) {
      if (link.startsWith("https://")) {
        continue;
      }
      String[] fileAndAnchor = link.split("#", 2);
      Path target = fileAndAnchor[0].isEmpty() ? page : page.resolveSibling(fileAndAnchor[0]);
      assertThat(target).as("%s in %s", link, page).exists();
      if (fileAndAnchor.length == 2) {
        assertThat(Outline.of(target).anchors)
            .as("%s in %s", link, page)
            .contains(fileAndAnchor[1]);
      }
    }
  }

  @Test
  void theIndexListsEveryPage() throws IOException {
    Path index = Pages.ROOT.resolve("docs/README.md");
    assertThat(Outline.of(index).links.stream().map(index::resolveSibling))
        .containsAll(Pages.manual().stream().filter(page -> !page.endsWith("README.md")).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"docs/internals/architecture.md", "CONTRIBUTING.md"})
  void classesAndPackagesThatAPageNamesExist(String page) throws IOException {
    List<String> paths = new ArrayList<>();
    for (String module : "storage planner engine cli spark bench tests release".split(" ", -1)) {
      try (Stream<Path> files = Files.walk(Pages.ROOT.resolve(module).resolve("src"))) {
        files.forEach(file -> paths.add(file.toString().replace(File.separatorChar, '.')));
      }
    }
    Pattern.compile(
            "`(?:([A-Z][a-z]\\w+)(?:\\.[A-Za-z]\\w+)?|((?:storage|planner|engine)(?:\\.[a-z]+)+))`")
        .matcher(Files.readString(Pages.ROOT.resolve(page)))
        .results()
        .filter(name -> !name.group().matches("`(Unsafe|Coppice.g4|Names.g4)`"))
        .map(
            name ->
                name.group(1) == null ? ".coppice." + name.group(2) : "." + name.group(1) + ".java")
        .forEach(
            end ->
                assertThat(paths.stream().anyMatch(path -> path.endsWith(end))).as(end).isTrue());
  }

  /** A page's links, and the anchors that GitHub gives its headings. */
  private static final class Outline extends AbstractVisitor {
    final List<String> links = new ArrayList<>();
    final List<String> anchors = new ArrayList<>();

    static Outline of(Path page) throws IOException {
      Outline outline = new Outline();
      Parser.builder().build().parse(Files.readString(page)).accept(outline);
      return outline;
    }

    @Override
    public void visit(Link link) {
      links.add(link.getDestination());
    }

    @Override
    public void visit(Image image) {
      links.add(image.getDestination());
    }

    @Override
    public void visit(Heading heading) {
      String text = TextContentRenderer.builder().build().render(heading).strip();
      anchors.add(text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'));
    }
  }
}
