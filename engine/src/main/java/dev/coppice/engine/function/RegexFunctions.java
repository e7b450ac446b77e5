package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.engine.function.ParameterType.TEXT;

import dev.coppice.engine.kernel.pattern.Matches;
import dev.coppice.engine.kernel.pattern.RegularExpression;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** Functions of a text and a regular expression, with Oracle's arguments. */
final class RegexFunctions extends Functions.Family {
  RegexFunctions() {
    define("REGEXP_LIKE", PRINTABLE, TEXT)
        .optional(TEXT)
        .returning(DataType.BOOLEAN)
        .as(withFlagsAt(2, RegexFunctions::like));
    define("REGEXP_COUNT", PRINTABLE, TEXT)
        .optional(COUNT, TEXT)
        .returning(DataType.INTEGER)
        .as(withFlagsAt(3, RegexFunctions::count));
    text("REGEXP_SUBSTR", TEXT)
        .optional(COUNT, COUNT, TEXT, COUNT)
        .as(withFlagsAt(4, RegexFunctions::substring));
    define("REGEXP_INSTR", PRINTABLE, TEXT)
        .optional(COUNT, COUNT, COUNT, TEXT, COUNT)
        .returning(DataType.INTEGER)
        .as(withFlagsAt(5, RegexFunctions::position));
    text("REGEXP_REPLACE", TEXT)
        .optional(PRINTABLE, COUNT, COUNT, TEXT)
        .as(withFlagsAt(5, RegexFunctions::replace));
  }

  /** The patterns of a batch's rows, and whether they are all the same. */
  private record Search(
      KernelArguments in, IntFunction<RegularExpression> patterns, boolean isConstant) {
    /** The matches in a row's text from a position on. */
    Matches from(long position, int row) {
      return patterns.apply(row).in(in.text(0, row), position);
    }
  }

  /** Flags that are NULL are none, as calls write NULL to reach the argument after them. */
  private static ScalarOverload.Kernel withFlagsAt(
      int position, BiFunction<KernelArguments, Search, Vector> body) {
    return given -> {
      KernelArguments in = given.withNullAsEmpty(position);
      KernelArguments parts = position < in.count() ? in.select(1, position) : in.select(1);
      IntFunction<RegularExpression> patterns =
          parts.prepared(
              0, row -> new RegularExpression(parts.string(0, row), parts.optionalString(1, row)));
      return body.apply(in, new Search(in, patterns, parts.isConstantText(0)));
    };
  }

  private static Vector like(KernelArguments in, Search search) {
    // A bad pattern is an error only if some row needs it.
    if (search.isConstant && in.anyRowWithoutNull()) {
      return in.result(search.patterns.apply(0).matchAll(in.texts(0)));
    }
    return in.mapToBoolean(row -> search.from(1, row).advance(1));
  }

  private static Vector count(KernelArguments in, Search search) {
    return in.mapToLong(
        row -> {
          Matches matches = search.from(in.atLeast(1, "position", 2, row), row);
          long count = 0;
          while (matches.advance(1)) {
            count++;
          }
          return count;
        });
  }

  private static Vector substring(KernelArguments in, Search search) {
    return in.mapToTextOrNull(
        row -> {
          Matches matches = search.from(in.atLeast(1, "position", 2, row), row);
          return matches.advance(in.atLeast(1, "occurrence", 3, row))
              ? matches.group(in.atLeast(0, "group", 5, row))
              : null;
        });
  }

  private static Vector position(KernelArguments in, Search search) {
    return in.mapToLong(
        row -> {
          Matches matches = search.from(in.atLeast(1, "position", 2, row), row);
          return matches.advance(in.atLeast(1, "occurrence", 3, row))
              ? matches.position(
                  in.atLeast(0, "group", 6, row), in.atLeast(0, "choice of end", 4, row) > 0)
              : 0;
        });
  }

  private static Vector replace(KernelArguments in, Search search) {
    return in.rewriteText(
        (row, out) -> {
          Matches matches = search.from(in.atLeast(1, "position", 3, row), row);
          matches.appendReplacing(
              in.text(2, row, Utf8.EMPTY), in.atLeast(0, "occurrence", 4, row), out);
        });
  }
}
