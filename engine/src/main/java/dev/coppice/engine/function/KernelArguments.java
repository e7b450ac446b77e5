package dev.coppice.engine.function;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.text.PreparedTexts;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.TextSlices;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel is given: the arguments for one batch, and ways to build a result that is NULL
 * wherever an argument is. The builders that take a function call it for the other rows only.
 *
 * @param type the working type of the result
 * @param memory what the call keeps from batch to batch
 */
public record KernelArguments(
    List<Vector> vectors,
    int size,
    DataType type,
    LocalDateTime now,
    SessionContext session,
    Snapshot catalog,
    PreparedTexts memory) {
  /** A batch of shorter texts is done too soon for a cancel to be kept waiting. */
  private static final int LONG_TEXT_BYTES = 1 << 10;

  int count() {
    return vectors.size();
  }

  Vector get(int position) {
    return vectors.get(position);
  }

  long[] longs(int position) {
    return ((LongVector) get(position)).values();
  }

  /** Dates or timestamps, in microseconds. */
  long[] timestamps(int position) {
    return ((LongVector) Conversions.widen(get(position), DataType.TIMESTAMP)).values();
  }

  /** An optional count, which has its least value if it is not given. */
  long atLeast(long least, String role, int position, int row) {
    long value = position < count() ? longs(position)[row] : least;
    if (value < least) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          "the %s must be %s or more, not %s".formatted(role, least, value));
    }
    return value;
  }

  BigDecimal decimal(int position, int row) {
    return Values.toNumber(requireNonNull(get(position).get(row)), get(position).type());
  }

  String string(int position, int row) {
    return text(position, row).toString();
  }

  /** An optional argument; empty if it is not given. */
  String optionalString(int position, int row) {
    return text(position, row, Utf8.EMPTY).toString();
  }

  DoubleVector doubles(int position) {
    return (DoubleVector) get(position);
  }

  TextVector texts(int position) {
    return (TextVector) get(position);
  }

  /** A text argument, which is empty wherever any argument is NULL. */
  TextSlices slices(int position) {
    return TextSlices.of(texts(position), nulls());
  }

  Utf8 text(int position, int row) {
    Utf8 text = Utf8.at((TextVector) get(position), row);
    if (text.byteCount() > LONG_TEXT_BYTES) {
      YieldPoint.pass();
    }
    return text;
  }

  /** An optional argument. */
  Utf8 text(int position, int row, Utf8 otherwise) {
    return position < count() ? text(position, row) : otherwise;
  }

  /** An argument's value at one row, for messages. */
  String sql(int position, int row) {
    return Values.toSql(get(position).get(row));
  }

  /** A call with one row's values, for messages. */
  String sql(String function, int row) {
    return IntStream.range(0, count())
        .mapToObj(position -> sql(position, row))
        .collect(Collectors.joining(", ", function + "(", ")"));
  }

  /** Something made from the text arguments from a position on, such as a mask or a pattern. */
  <T> IntFunction<T> prepared(int firstPosition, IntFunction<T> prepare) {
    return memory.of(
        vectors.stream().skip(firstPosition).map(TextVector.class::cast).toList(), prepare);
  }

  /** Whether the text arguments from a position on have one value, NULLs aside, for all rows. */
  boolean isConstantText(int firstPosition) {
    return vectors.stream()
        .skip(firstPosition)
        .allMatch(vector -> ((TextVector) vector).entryCount() == 1);
  }

  boolean anyRowWithoutNull() {
    boolean[] nulls = nulls();
    return IntStream.range(0, size).anyMatch(row -> nulls == null || !nulls[row]);
  }

  /** The arguments at some positions, in that order. */
  KernelArguments select(int... positions) {
    return new KernelArguments(
        Arrays.stream(positions).mapToObj(this::get).toList(),
        size,
        type,
        now,
        session,
        catalog,
        memory);
  }

  /** The same arguments, but that an optional text is empty where it was NULL. */
  KernelArguments withNullAsEmpty(int position) {
    if (position >= count() || get(position).nulls() == null) {
      return this;
    }
    List<Vector> changed = new ArrayList<>(vectors);
    TextVector given = (TextVector) get(position);
    TextVector filled = writeText(given.nulls(), (row, out) -> text(position, row).appendTo(out));
    changed.set(position, TextVector.plain(given.type(), filled.entries(), null));
    return new KernelArguments(changed, size, type, now, session, catalog, memory);
  }

  /** The rows at which any argument is NULL. */
  boolean @Nullable [] nulls() {
    boolean[] nulls = null;
    for (Vector vector : vectors) {
      nulls = RowNumbers.eitherNull(nulls, vector.nulls(), size);
    }
    return nulls;
  }

  Vector constant(Object value) {
    return Vectors.repeat(type, value, size);
  }

  LongVector result(long[] values) {
    return new LongVector(type, values, size, nulls());
  }

  /** The texts with the type and the NULLs of the result. */
  TextVector result(TextVector texts) {
    return new TextVector(type, texts.entries(), texts.codes(), size, nulls());
  }

  /** A step on the way to a result of another type. */
  LongVector bigints(long[] values) {
    return new LongVector(DataType.BIGINT, values, size, nulls());
  }

  LongVector mapToLong(IntToLongFunction valueAt) {
    long[] values = new long[size];
    LongVector result = result(values);
    for (int row = 0; row < size; row++) {
      if (!result.isNull(row)) {
        values[row] = valueAt.applyAsLong(row);
      }
    }
    return result;
  }

  LongVector mapToBoolean(IntPredicate holdsAt) {
    return mapToLong(row -> holdsAt.test(row) ? 1 : 0);
  }

  /** Dates or timestamps from microseconds. One outside the calendar is an error. */
  LongVector mapToDatetime(String function, IntToLongFunction microsAt) {
    boolean days = type.kind() == TypeKind.DATE;
    return Days.check(
        mapToLong(days ? row -> Days.ofTimestamp(microsAt.applyAsLong(row)) : microsAt),
        row -> sql(function, row));
  }

  /** For what is too rare to be worth a loop without objects. */
  Vector mapToDecimal(IntFunction<BigDecimal> valueAt) {
    return ExactArithmetic.collect(type, size, nulls(), valueAt);
  }

  DoubleVector mapToDouble(IntToDoubleFunction valueAt) {
    double[] values = new double[size];
    DoubleVector result = new DoubleVector(values, size, nulls());
    for (int row = 0; row < size; row++) {
      if (!result.isNull(row)) {
        values[row] = valueAt.applyAsDouble(row);
      }
    }
    return result;
  }

  /** The text of each row is its slice of each part. */
  TextVector joined(TextSlices... parts) {
    return TextVector.plain(type, TextSlices.join(parts), nulls());
  }

  TextVector mapToText(IntFunction<Utf8> valueAt) {
    return writeText((row, out) -> valueAt.apply(row).appendTo(out));
  }

  /** A row is NULL also where the function gives null. */
  TextVector mapToString(IntFunction<@Nullable String> valueAt) {
    return mapToTextOrNull(
        row -> {
          String value = valueAt.apply(row);
          return value == null ? null : Utf8.of(value);
        });
  }

  TextVector mapToTextOrNull(IntFunction<@Nullable Utf8> valueAt) {
    boolean[] given = nulls();
    boolean[] nulls = new boolean[size];
    boolean anyNull = false;
    TextOutput out = new TextOutput(size);
    for (int row = 0; row < size; row++) {
      Utf8 value = given != null && given[row] ? null : valueAt.apply(row);
      if (value == null) {
        anyNull = nulls[row] = true;
      } else {
        value.appendTo(out);
      }
      out.endEntry();
    }
    return TextVector.plain(type, out.build(), anyNull ? nulls : null);
  }

  TextVector writeText(TextWriter writer) {
    return writeText(nulls(), writer);
  }

  /** For a function with its own rule on NULL. */
  TextVector writeText(boolean @Nullable [] nulls, TextWriter writer) {
    return write(nulls, new TextOutput(size), writer);
  }

  /** For a function whose results are about as long as its first argument. */
  TextVector rewriteText(TextWriter writer) {
    TextArray given = texts(0).entries();
    long bytes = (long) given.byteCount() * size / given.size();
    return write(nulls(), new TextOutput(size).expecting(bytes + bytes / 8), writer);
  }

  private TextVector write(boolean @Nullable [] nulls, TextOutput out, TextWriter writer) {
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        writer.write(row, out);
      }
      out.endEntry();
    }
    return TextVector.plain(type, out.build(), nulls);
  }

  /** Appends the pieces of one row's text. */
  interface TextWriter {
    void write(int row, TextOutput out);
  }
}
