package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.EXACT;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_COUNT;
import static dev.coppice.planner.function.FunctionTrait.INFIX;
import static dev.coppice.planner.function.FunctionTrait.KEEPS_NOT_NULL;
import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;
import static dev.coppice.planner.function.FunctionTrait.RETURNS_SUBSTRING;
import static dev.coppice.planner.function.FunctionTrait.STABLE;
import static dev.coppice.planner.function.FunctionTrait.STRICT;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Functions that cut and join texts. Characters count from 1, and an empty result is not NULL. */
final class TextFunctions extends Functions.Family {
  private static final Utf8 BLANK = Utf8.of(" ");

  TextFunctions() {
    text("||", PRINTABLE)
        .with(INFIX, STRICT, KEEPS_NOT_NULL, NEVER_FAILS)
        .returning(TextFunctions::typeOfAll)
        .as(in -> in.writeText((row, out) -> appendAll(in, row, out)));
    text("CONCAT")
        .with(NEVER_FAILS)
        .returning(TextFunctions::typeOfAll)
        .repeatingLast()
        .as(TextFunctions::concat);
    text("CONCAT_WS", PRINTABLE).repeatingLast().as(TextFunctions::joined);
    define("TO_CHAR", EXACT)
        .printingArgument()
        .returning(DataType.TEXT)
        .as(in -> Conversions.withoutTrailingZeros(in.get(0)));
    text("TO_CHAR").as(in -> Conversions.widen(in.get(0), in.type()));
    text("LEFTB", COUNT)
        .as(in -> in.mapToText(row -> in.text(0, row).firstBytes(in.atLeast(0, "count", 1, row))));
    text("SUBSTR", COUNT)
        .with(RETURNS_SUBSTRING, FAILS_ON_COUNT)
        .risingWith(0, arguments -> hasCountWithin(arguments, 1))
        .optional(COUNT)
        .as(in -> in.mapToText(row -> substr(in, row)));
    text("SUBSTRING", COUNT)
        .with(RETURNS_SUBSTRING, FAILS_ON_COUNT)
        .risingWith(0, arguments -> hasCountWithin(arguments, 1))
        .optional(COUNT)
        .as(in -> in.mapToText(row -> substring(in, row)));
    text("LEFT", COUNT)
        .with(RETURNS_SUBSTRING, FAILS_ON_COUNT)
        .risingWith(0, arguments -> hasCountWithin(arguments, Long.MAX_VALUE))
        .as(in -> in.mapToText(row -> left(in.text(0, row), in.longs(1)[row])));
    text("RIGHT", COUNT)
        .with(FAILS_ON_COUNT)
        .as(in -> in.mapToText(row -> right(in.text(0, row), in.longs(1)[row])));
    text("LTRIM")
        .with(NEVER_FAILS)
        .optional(PRINTABLE)
        .as(in -> in.mapToText(row -> in.text(0, row).trimStart(in.text(1, row, BLANK))));
    text("RTRIM")
        .optional(PRINTABLE)
        .as(in -> in.mapToText(row -> in.text(0, row).trimEnd(in.text(1, row, BLANK))));
    text("TRIM").with(NEVER_FAILS).optional(PRINTABLE).as(in -> in.mapToText(row -> trim(in, row)));
    alias("BTRIM", "TRIM");
    text("OVERLAY", PRINTABLE, COUNT).optional(COUNT).as(TextFunctions::overlay);
    text("REPEAT", COUNT)
        .as(in -> in.writeText((row, out) -> out.repeat(in.text(0, row), in.longs(1)[row])));
    text("REPLACE", PRINTABLE).with(NEVER_FAILS).optional(PRINTABLE).as(TextFunctions::replace);
    text("LPAD", COUNT).with(FAILS_ON_COUNT).optional(PRINTABLE).as(TextFunctions::padLeft);
    text("RPAD", COUNT).with(FAILS_ON_COUNT).optional(PRINTABLE).as(TextFunctions::padRight);

    define("USER").with(STABLE).returning(DataType.TEXT).as(in -> in.constant(in.session().user()));
    alias("CURRENT_SCHEMA", "USER");
  }

  /** CHAR if all the arguments are, for a function that then makes no trailing blank. */
  static DataType typeOfAll(List<Argument> arguments) {
    boolean isChar = arguments.stream().allMatch(each -> each.type().kind() == TypeKind.CHAR);
    return isChar ? DataType.character(0) : DataType.TEXT;
  }

  /** Whether the arguments are a text, which needs no cast, and a literal from 0 to a limit. */
  private static boolean hasCountWithin(List<Argument> arguments, long most) {
    return arguments.get(0).type().isText()
        && arguments.get(1).literal() instanceof Long count
        && count >= 0
        && count <= most;
  }

  /** Unlike {@code ||} it passes over NULLs, and is NULL only if all its arguments are. */
  private static Vector concat(KernelArguments in) {
    boolean[] allNull = null;
    if (in.get(0).nulls() != null) {
      allNull = new boolean[in.size()];
      Arrays.fill(allNull, true);
      for (int position = 0; position < in.count(); position++) {
        for (int row = 0; row < in.size(); row++) {
          allNull[row] &= in.get(position).isNull(row);
        }
      }
    }
    return in.writeText(allNull, (row, out) -> appendAll(in, row, out));
  }

  private static void appendAll(KernelArguments in, int row, TextOutput out) {
    for (int position = 0; position < in.count(); position++) {
      if (!in.get(position).isNull(row)) {
        in.text(position, row).appendTo(out);
      }
    }
  }

  /** Oracle's: position 0 is the first character, and a negative one counts from the end. */
  private static Utf8 substr(KernelArguments in, int row) {
    Utf8 text = in.text(0, row);
    long position = in.longs(1)[row];
    long skipped = position < 0 ? text.length() + position : Math.max(0, position - 1);
    if (skipped < 0) {
      return Utf8.EMPTY;
    }
    return in.count() > 2 ? text.skip(skipped).first(in.longs(2)[row]) : text.skip(skipped);
  }

  /** The standard's: positions before the first character count, but hold nothing. */
  private static Utf8 substring(KernelArguments in, int row) {
    long position = in.longs(1)[row];
    Utf8 rest = in.text(0, row).skip(Math.max(position, 1) - 1);
    if (in.count() == 2) {
      return rest;
    }
    long count = in.longs(2)[row];
    if (count < 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          "SUBSTRING cannot take " + count + " characters; give 0 or more");
    }
    return rest.first(position < 1 ? Math.max(count + position, 1) - 1 : count);
  }

  private static Utf8 trim(KernelArguments in, int row) {
    Utf8 characters = in.text(1, row, BLANK);
    return in.text(0, row).trimStart(characters).trimEnd(characters);
  }

  private static Vector replace(KernelArguments in) {
    return in.writeText(
        (row, out) ->
            in.text(0, row).appendReplacing(in.text(1, row), in.text(2, row, Utf8.EMPTY), out));
  }

  private static Vector padLeft(KernelArguments in) {
    return in.writeText(
        (row, out) -> {
          appendPadding(in, row, out);
          in.text(0, row).first(in.longs(1)[row]).appendTo(out);
        });
  }

  private static Vector padRight(KernelArguments in) {
    return in.writeText(
        (row, out) -> {
          in.text(0, row).first(in.longs(1)[row]).appendTo(out);
          appendPadding(in, row, out);
        });
  }

  private static void appendPadding(KernelArguments in, int row, TextOutput out) {
    long missing = Math.max(0, in.longs(1)[row]) - in.text(0, row).length();
    Utf8 padding = in.text(2, row, BLANK);
    int length = padding.length();
    if (missing > 0 && length > 0) {
      out.repeat(padding, missing / length);
      padding.first(missing % length).appendTo(out);
    }
  }

  private static Vector overlay(KernelArguments in) {
    return in.writeText(
        (row, out) -> {
          long kept = in.atLeast(1, "position", 2, row) - 1;
          long dropped =
              in.count() > 3 ? in.atLeast(0, "length", 3, row) : in.text(1, row).length();
          in.text(0, row).first(kept).appendTo(out);
          in.text(1, row).appendTo(out);
          in.text(0, row).skip(kept).skip(dropped).appendTo(out);
        });
  }

  /** A negative count is of the characters to leave out. */
  private static Utf8 left(Utf8 text, long count) {
    return text.first(count < 0 ? text.length() + count : count);
  }

  private static Utf8 right(Utf8 text, long count) {
    return text.skip(count < 0 ? -Math.max(count, -Long.MAX_VALUE) : text.length() - count);
  }

  /** Passes over NULLs, and is NULL only if the separator is. */
  private static Vector joined(KernelArguments in) {
    return in.writeText(
        in.get(0).nulls(),
        (row, out) -> {
          Utf8 separator = Utf8.EMPTY;
          for (int position = 1; position < in.count(); position++) {
            if (!in.get(position).isNull(row)) {
              separator.appendTo(out);
              in.text(position, row).appendTo(out);
              separator = in.text(0, row);
            }
          }
        });
  }
}
