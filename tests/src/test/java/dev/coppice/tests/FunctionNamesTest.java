package dev.coppice.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.coppice.engine.expression.BuiltinFunctions;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Only the code that maps syntax to functions may spell a function's name. */
class FunctionNamesTest {
  private static final List<Path> CHECKED =
      List.of(
          Path.of("../planner/src/main/java"),
          Path.of("../engine/src/main/java/dev/coppice/engine/operator"),
          Path.of("../engine/src/main/java/dev/coppice/engine/expression"));

  private static final Pattern MAY_SPELL =
      Pattern.compile("/planner/(parse|calcite/build|function)/");

  /** Words of EXPLAIN, of statements and of literals that are also names of functions. */
  private static final Set<String> HOMONYMS =
      Set.of("PlanDescriber.java COUNT", "Statement.java CURRENT_SCHEMA", "Intervals.java -");

  private static final Pattern LITERAL = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"");

  /** A symbol is also punctuation, so it counts only where it is compared or called. */
  private static final Pattern USE_OF_SYMBOL =
      Pattern.compile("(case |(equals|matches|Set\\.of|[cC]all)\\()\"");

  private final Set<String> names = new HashSet<>(BuiltinFunctions.LIBRARY.functions().keySet());

  FunctionNamesTest() {
    Stream.<ResolvedFunction>concat(
            Stream.of(StandardFunction.values()), Stream.of(AnalyticFunction.values()))
        .forEach(function -> names.add(function.sqlName()));
  }

  @Test
  void thePlannerAndTheOperatorsKnowNoFunctionByItsSpelling() throws IOException {
    List<String> found = new ArrayList<>();
    for (Path root : CHECKED) {
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(each -> each.toString().endsWith(".java")).toList()) {
          if (!MAY_SPELL.matcher(file.toString().replace('\\', '/')).find()) {
            Files.readAllLines(file).stream()
                .flatMap(this::namesIn)
                .forEach(name -> found.add(file.getFileName() + " " + name));
          }
        }
      }
    }
    found.removeAll(HOMONYMS);
    assertThat(found).as("ask for a FunctionTrait, or use a StandardFunction").isEmpty();
  }

  @Test
  void aNameIsFoundAloneAndAmongAlternatives() {
    assertThat(namesIn("name.equals(\"SUM\") || name.matches(\"LAG|LEAD\")"))
        .containsExactly("SUM", "LAG", "LEAD");
    assertThat(namesIn("case \"+\", \"||\" -> 1;")).containsExactly("+", "||");
    assertThat(namesIn("\"-\".repeat(9) + \"a SUM is too large\"")).isEmpty();
  }

  private Stream<String> namesIn(String line) {
    return LITERAL
        .matcher(line)
        .results()
        .map(literal -> literal.group(1))
        .flatMap(
            text -> names.contains(text) ? Stream.of(text) : Splitter.on('|').splitToStream(text))
        .filter(names::contains)
        .filter(name -> name.matches(".*[A-Z].*") || USE_OF_SYMBOL.matcher(line).find());
  }
}
