package dev.coppice.tests.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Runs files of the public sqllogictest corpus, and prints how many entries got each {@link
 * Verdict}. {@code -Dcorpus=select1,index/in/10/*:500} names them by patterns, without the ending
 * {@code .test}; a number after a colon runs only that many entries of each.
 */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
class CorpusTest {
  @TestFactory
  Stream<DynamicTest> everyDepartureIsAKnownDifference() throws IOException, URISyntaxException {
    FileSystem jar =
        FileSystems.newFileSystem(
            CorpusTest.class.getResource("/test/select1.test").toURI(), Map.of());
    List<DynamicTest> tests = new ArrayList<>();
    for (String choice : System.getProperty("corpus").split(",", -1)) {
      String[] parts = choice.strip().split(":", 2);
      int most = parts.length > 1 ? Integer.parseInt(parts[1]) : Integer.MAX_VALUE;
      for (Path file : filesMatching(parts[0], jar)) {
        tests.add(dynamicTest(file.toString(), () -> run(file, most)));
      }
    }
    return tests.stream();
  }

  private static List<Path> filesMatching(String pattern, FileSystem jar) throws IOException {
    try (Stream<Path> all = Files.walk(jar.getPath("test"))) {
      List<Path> files =
          all.filter(jar.getPathMatcher("glob:test/" + pattern + ".test")::matches)
              .sorted()
              .toList();
      assertThat(files).as("files that match %s", pattern).isNotEmpty();
      return files;
    }
  }

  private static void run(Path file, int most) throws IOException, SQLException {
    List<Entry> entries = Entry.parse(Files.readAllLines(file));
    List<Entry> chosen = entries.stream().limit(most).toList();
    Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
    List<String> faults = new ArrayList<>();
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:");
        Witness witness = new Witness()) {
      boolean missedAChange = false;
      for (Entry entry : chosen) {
        Reply ours = Reply.of(coppice, entry.sql());
        Verdict verdict = Verdict.of(entry, ours, witness, missedAChange);
        missedAChange |= verdict == Verdict.SQLITE_FORM && !entry.isQuery();
        counts.merge(verdict, 1, Integer::sum);
        if (verdict == Verdict.FAULT) {
          faults.add(describe(file, entry, ours, witness));
        }
        if (!entry.isQuery() && !ours.failed()) {
          witness.replyTo(entry.sql());
        }
      }
    }
    System.out.printf("%s: %s of %s entries, %s%n", file, chosen.size(), entries.size(), counts);
    assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
  }

  private static String describe(Path file, Entry entry, Reply ours, Witness witness) {
    return "%s:%s: %s%n  expected: %s%n  Coppice: %s%s"
        .formatted(
            file,
            entry.line(),
            entry.sql().replaceAll("\\s+", " "),
            entry.isQuery() ? entry.expected() : entry.header().get(1),
            ours,
            entry.isQuery() ? "\n  DuckDB: " + witness.replyTo(entry.sql()) : "");
  }
}
