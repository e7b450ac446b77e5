package dev.coppice.planner.parse.grammar;

import dev.coppice.planner.plan.PlanOptions;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Applies optimizer hints to the session's options. As in Oracle, one that makes no sense is
 * ignored.
 */
final class Hints {
  private static final Pattern HINT = Pattern.compile("(\\w+)\\s*(?:\\(([^)]*)\\))?");
  private static final Pattern ARGUMENT = Pattern.compile("\"([^\"]+)\"|[^\\s,]+");
  private static final Pattern DEGREE = Pattern.compile("[1-9]\\d{0,8}");

  private Hints() {}

  static PlanOptions apply(String comments, PlanOptions session) {
    Set<PlanOptions.StarMode> stars = EnumSet.noneOf(PlanOptions.StarMode.class);
    Set<String> fullScans = new HashSet<>(session.fullScans());
    OptionalInt maxThreads = session.maxThreads();
    PlanOptions.EarlyAggregation early = session.earlyAggregation();
    boolean rewrite = session.queryRewrite();
    for (MatchResult hint : HINT.matcher(comments).results().toList()) {
      List<String> arguments = arguments(hint.group(2));
      switch (hint.group(1).toUpperCase(Locale.ROOT)) {
        case "STAR_TRANSFORMATION" -> stars.add(PlanOptions.StarMode.FORCED);
        case "NO_STAR_TRANSFORMATION" -> stars.add(PlanOptions.StarMode.OFF);
        case "PLACE_GROUP_BY" -> early = PlanOptions.EarlyAggregation.FORCED;
        case "NO_PLACE_GROUP_BY" -> early = PlanOptions.EarlyAggregation.OFF;
        case "NO_REWRITE", "NOREWRITE" -> rewrite = false;
        case "FULL" -> fullScans.addAll(arguments);
        case "PARALLEL" -> maxThreads = degree(arguments);
        case "NO_PARALLEL", "NOPARALLEL" -> maxThreads = OptionalInt.of(1);
        default -> {}
      }
    }
    PlanOptions.StarMode star =
        stars.size() == 1 ? stars.iterator().next() : session.starTransformation();
    return new PlanOptions(
        session.partitionPruning(),
        star,
        Set.copyOf(fullScans),
        maxThreads,
        early,
        rewrite,
        session.fusion());
  }

  private static List<String> arguments(@Nullable String text) {
    return ARGUMENT
        .matcher(text == null ? "" : text)
        .results()
        .map(each -> each.group(1) != null ? each.group(1) : each.group().toUpperCase(Locale.ROOT))
        .toList();
  }

  /** Without a number, PARALLEL asks for no limit. */
  private static OptionalInt degree(List<String> arguments) {
    return arguments.stream()
        .filter(DEGREE.asMatchPredicate())
        .mapToInt(Integer::parseInt)
        .findFirst();
  }
}
