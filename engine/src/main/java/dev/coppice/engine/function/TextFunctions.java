package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.EXACT;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.planner.function.FunctionTrait.ASSOCIATIVE;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_COUNT;
import static dev.coppice.planner.function.FunctionTrait.INFIX;
import static dev.coppice.planner.function.FunctionTrait.KEEPS_NOT_NULL;
import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;
import static dev.coppice.planner.function.FunctionTrait.RETURNS_SUBSTRING;
import static dev.coppice.planner.function.FunctionTrait.STABLE;
import static dev.coppice.planner.function.FunctionTrait.STRICT;

import com.google.common.collect.Lists;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.text.Concatenation;
import dev.coppice.engine.kernel.text.Needle;
import dev.coppice.engine.kernel.text.Substrings;
import dev.coppice.engine.kernel.text.TextLengths;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.TextSearch;
import dev.coppice.engine.kernel.text.TextSlices;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that cut and join texts. Characters count from 1, and an empty result is not NULL. */
final class TextFunctions extends Functions.Family {
  private static final Utf8 BLANK = Utf8.of(" ");

  private static final int SHORT_PADDING = 4096;

  TextFunctions() {
    text("||", PRINTABLE)
        .with(INFIX, ASSOCIATIVE, STRICT, KEEPS_NOT_NULL, NEVER_FAILS)
        .returning(TextFunctions::typeOfAll)
        .repeatingLast()
        .as(
            in ->
                Concatenation.of(
                    in.type(), Lists.transform(in.vectors(), TextVector.class::cast), in.nulls()));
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
        .as(in -> in.joined(runsOf(in).substr(in.longs(1), counts(in))));
    text("SUBSTRING", COUNT)
        .with(RETURNS_SUBSTRING, FAILS_ON_COUNT)
        .risingWith(0, arguments -> hasCountWithin(arguments, 1))
        .optional(COUNT)
        .as(in -> in.joined(runsOf(in).substring(in.longs(1), counts(in))));
    text("LEFT", COUNT)
        .with(RETURNS_SUBSTRING, FAILS_ON_COUNT)
        .risingWith(0, arguments -> hasCountWithin(arguments, Long.MAX_VALUE))
        .as(in -> in.joined(runsOf(in).left(in.longs(1))));
    text("RIGHT", COUNT).with(FAILS_ON_COUNT).as(in -> in.joined(runsOf(in).right(in.longs(1))));
    text("LTRIM")
        .with(NEVER_FAILS)
        .optional(PRINTABLE)
        .as(in -> trim(in, /* start= */ true, /* end= */ false));
    text("RTRIM").optional(PRINTABLE).as(in -> trim(in, /* start= */ false, /* end= */ true));
    text("TRIM")
        .with(NEVER_FAILS)
        .optional(PRINTABLE)
        .as(in -> trim(in, /* start= */ true, /* end= */ true));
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
    TextSlices[] parts = new TextSlices[in.count()];
    Arrays.setAll(parts, at -> TextSlices.of(in.texts(at), in.get(at).nulls()));
    return TextVector.plain(in.type(), TextSlices.join(parts), allNull);
  }

  private static Substrings runsOf(KernelArguments in) {
    return new Substrings(in.texts(0).withNulls(in.nulls()));
  }

  private static long @Nullable [] counts(KernelArguments in) {
    return in.count() > 2 ? in.longs(2) : null;
  }

  private static Vector trim(KernelArguments in, boolean start, boolean end) {
    Utf8 constant = in.text(1, 0, BLANK);
    if (in.isConstantText(1) && constant.byteCount() == 1) {
      byte character = constant.bytes()[constant.from()];
      TextSlices slices = start ? in.slices(0).trimStart(character) : in.slices(0);
      return in.joined(end ? slices.trimEnd(character) : slices);
    }
    return in.rewriteText(
        (row, out) -> {
          Utf8 characters = in.text(1, row, BLANK);
          Utf8 text = start ? TextSearch.trimStart(in.text(0, row), characters) : in.text(0, row);
          (end ? TextSearch.trimEnd(text, characters) : text).appendTo(out);
        });
  }

  private static Vector replace(KernelArguments in) {
    Needle needle = in.isConstantText(1) ? Needle.of(in.texts(1)) : null;
    TextVector replaced =
        needle == null ? null : needle.replacedIn(in.texts(0), in.text(2, 0, Utf8.EMPTY));
    if (replaced != null) {
      return in.result(replaced);
    }
    return in.rewriteText(
        (row, out) ->
            TextSearch.appendReplacing(
                in.text(0, row), in.text(1, row), in.text(2, row, Utf8.EMPTY), out));
  }

  private static Vector padLeft(KernelArguments in) {
    return in.joined(padding(in), in.slices(0).first(in.longs(1)));
  }

  private static Vector padRight(KernelArguments in) {
    return in.joined(in.slices(0).first(in.longs(1)), padding(in));
  }

  private static TextSlices padding(KernelArguments in) {
    long[] widths = in.longs(1);
    long[] lengths = TextLengths.inCharacters(in.texts(0).decoded());
    long[] missing = new long[in.size()];
    long most = 0;
    for (int row = 0; row < missing.length; row++) {
      missing[row] = Math.max(0, widths[row]) - lengths[row];
      most = Math.max(most, missing[row]);
    }
    if (in.isConstantText(2) && most < SHORT_PADDING) {
      // All rows take the start of one long padding.
      TextOutput longest = new TextOutput(1);
      appendPadding(in.text(2, 0, BLANK), most, longest);
      longest.endEntry();
      TextVector all =
          new TextVector(in.type(), longest.build(), new int[in.size()], in.size(), null);
      return TextSlices.of(all, in.nulls()).first(missing);
    }
    return TextSlices.of(
        in.writeText((row, out) -> appendPadding(in.text(2, row, BLANK), missing[row], out)), null);
  }

  private static void appendPadding(Utf8 padding, long missing, TextOutput out) {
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

  /** Passes over NULLs, and is NULL only if the separator is. */
  private static Vector joined(KernelArguments in) {
    boolean[] nulls = in.get(0).nulls();
    List<TextSlices> parts = new ArrayList<>();
    boolean[] noneYet = new boolean[in.size()];
    Arrays.fill(noneYet, true);
    for (int position = 1; position < in.count(); position++) {
      boolean[] skipped = RowNumbers.eitherNull(nulls, in.get(position).nulls(), in.size());
      if (position > 1) {
        parts.add(TextSlices.of(in.texts(0), skipped).emptyAt(noneYet));
      }
      parts.add(TextSlices.of(in.texts(position), skipped));
      for (int row = 0; row < noneYet.length; row++) {
        noneYet[row] &= skipped != null && skipped[row];
      }
    }
    return TextVector.plain(in.type(), TextSlices.join(parts.toArray(TextSlices[]::new)), nulls);
  }
}
