package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.engine.function.ParameterType.TEXT;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_COUNT;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_ESCAPE;
import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;

import dev.coppice.engine.kernel.pattern.LikePattern;
import dev.coppice.engine.kernel.text.Needle;
import dev.coppice.engine.kernel.text.TextSearch;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.Vector;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/** Functions that look for one text in another. */
final class SearchFunctions extends Functions.Family {
  SearchFunctions() {
    define("LIKE", PRINTABLE, TEXT)
        .optional(TEXT)
        .returning(DataType.BOOLEAN)
        .as(in -> like(in, /* ignoreCase= */ false));
    define("ILIKE", PRINTABLE, TEXT)
        .with(FAILS_ON_ESCAPE)
        .optional(TEXT)
        .returning(DataType.BOOLEAN)
        .as(in -> like(in, /* ignoreCase= */ true));
    defineTest("STARTS_WITH", "", "%", TextSearch::startsWith);
    defineTest("ENDS_WITH", "%", "", TextSearch::endsWith);
    defineTest("CONTAINS", "%", "%", TextSearch::contains);

    define("INSTR", PRINTABLE, PRINTABLE)
        .with(FAILS_ON_COUNT)
        .optional(COUNT, COUNT)
        .returning(DataType.INTEGER)
        .as(in -> positions(in, 0, 1, row -> instr(in, row)));
    alias("STRPOS", "INSTR");
    define("POSITION", PRINTABLE, PRINTABLE)
        .with(FAILS_ON_COUNT)
        .optional(COUNT)
        .returning(DataType.INTEGER)
        .as(in -> positions(in, 1, 0, row -> position(in, row)));
    alias("LOCATE", "POSITION");
    text("SPLIT_PART", PRINTABLE, COUNT).as(SearchFunctions::parts);
  }

  /** For a constant, it is LIKE with the given wildcards before and after that. */
  private void defineTest(String name, String before, String after, BiPredicate<Utf8, Utf8> test) {
    define(name, PRINTABLE, PRINTABLE)
        .with(NEVER_FAILS)
        .returning(DataType.BOOLEAN)
        .as(
            in -> {
              if (!in.isConstantText(1)) {
                return in.mapToBoolean(row -> test.test(in.text(0, row), in.text(1, row)));
              }
              LikePattern pattern =
                  in.prepared(1, row -> LikePattern.around(in.string(1, row), before, after))
                      .apply(0);
              return in.result(pattern.matchAll(in.texts(0)));
            });
  }

  private static Vector like(KernelArguments in, boolean ignoreCase) {
    IntFunction<LikePattern> patterns =
        in.prepared(
            1,
            row ->
                new LikePattern(
                    in.string(1, row), in.count() > 2 ? in.string(2, row) : null, ignoreCase));
    // A bad pattern is an error only if some row needs it.
    if (in.isConstantText(1) && in.anyRowWithoutNull()) {
      return in.result(patterns.apply(0).matchAll(in.texts(0)));
    }
    return in.mapToBoolean(row -> patterns.apply(row).matches(in.text(0, row)));
  }

  private static Vector positions(
      KernelArguments in, int text, int sought, IntToLongFunction positionAt) {
    Needle needle = in.count() == 2 ? Needle.of(in.texts(sought)) : null;
    return needle == null
        ? in.mapToLong(positionAt)
        : in.result(needle.positionsIn(in.texts(text)));
  }

  private static long instr(KernelArguments in, int row) {
    long start = in.count() > 2 ? in.longs(2)[row] : 1;
    return TextSearch.positionOf(
        in.text(0, row), in.text(1, row), start, in.atLeast(1, "occurrence", 3, row));
  }

  private static long position(KernelArguments in, int row) {
    return TextSearch.positionOf(
        in.text(1, row), in.text(0, row), in.atLeast(1, "position", 2, row), 1);
  }

  private static Vector parts(KernelArguments in) {
    Utf8 delimiter = in.text(1, 0);
    return in.texts(1).entryCount() == 1
            && delimiter.byteCount() == 1
            && LongBounds.of(in.longs(2), null, 0, in.size()).least() > 0
        ? in.joined(in.slices(0).piece(delimiter.bytes()[delimiter.from()], in.longs(2)))
        : in.mapToText(row -> part(in, row));
  }

  private static Utf8 part(KernelArguments in, int row) {
    long wanted = in.longs(2)[row];
    if (wanted == 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT, "SPLIT_PART has no part 0; the first is 1 and the last -1");
    }
    return TextSearch.piece(in.text(0, row), in.text(1, row), wanted);
  }
}
