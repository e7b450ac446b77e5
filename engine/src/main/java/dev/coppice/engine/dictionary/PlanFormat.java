package dev.coppice.engine.dictionary;

import dev.coppice.planner.explain.Explanation;
import dev.coppice.planner.explain.Explanation.Step;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The format of DBMS_XPLAN.DISPLAY, such as {@code BASIC +ROWS} or {@code ALL -NOTE}. */
record PlanFormat(Set<String> shown) {
  /** Plans have the first four. The others are taken so that Oracle's formats run as typed. */
  private static final List<String> PARTS =
      List.of(
          "ROWS",
          "PARTITION",
          "PREDICATE",
          "NOTE",
          "BYTES",
          "COST",
          "PARALLEL",
          "PROJECTION",
          "ALIAS",
          "REMOTE");

  static PlanFormat parse(String format) {
    Set<String> shown = new HashSet<>(PARTS);
    for (String word : format.toUpperCase(Locale.ROOT).split("[\\s,]+", -1)) {
      String part = word.replaceFirst("^[+-]", "");
      switch (word) {
        case "" -> {}
        case "BASIC" -> shown.clear();
        case "TYPICAL", "SERIAL", "ALL" -> shown.addAll(PARTS);
        default -> {
          if (!PARTS.contains(part)) {
            throw new CoppiceException(
                ErrorCode.INVALID_ARGUMENT,
                "%s is not a plan format; give BASIC, TYPICAL or ALL, then + or - with ROWS, PARTITION, PREDICATE or NOTE; for actual counts use EXPLAIN ANALYZE"
                    .formatted(Values.toSql(word)));
          } else if (word.startsWith("-")) {
            shown.remove(part);
          } else {
            shown.add(part);
          }
        }
      }
    }
    return new PlanFormat(shown);
  }

  /** The explanation with what is not shown left blank. */
  Explanation applyTo(Explanation explanation) {
    return new Explanation(
        explanation.steps().stream().map(this::applyTo).toList(),
        explanation.partitionsRead(),
        shown.contains("NOTE") ? explanation.notes() : List.of());
  }

  private Step applyTo(Step step) {
    return new Step(
        step.id(),
        step.parent(),
        step.depth(),
        step.operation(),
        step.options(),
        step.objectName(),
        step.objectAlias(),
        ifShown("ROWS", step.rows()),
        ifShown("PARTITION", step.partitionStart()),
        ifShown("PARTITION", step.partitionStop()),
        ifShown("PREDICATE", step.accessPredicates()),
        ifShown("PREDICATE", step.filterPredicates()),
        step.actual());
  }

  private <T> @Nullable T ifShown(String part, @Nullable T value) {
    return shown.contains(part) ? value : null;
  }
}
