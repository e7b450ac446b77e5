package dev.coppice.engine.accumulator.ordered;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.PhysicalType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * MEDIAN, a percentile or MODE. It keeps the values as longs in a {@link ValueBag}. If they need
 * 128 bits, or if rows ask for different fractions, it hands them to {@link OrderedRows}.
 */
public final class OrderStatistic implements Accumulator {
  /** Which function it is. The values are the last argument, after any fraction. */
  public enum Kind {
    MEDIAN,
    CONTINUOUS,
    DISCRETE,
    MODE;

    /** The percentile for a result type and a fraction, which a median ignores. */
    public Percentile percentile(DataType type, BigDecimal fraction) {
      return new Percentile(type, this != DISCRETE, this == MEDIAN ? HALF : fraction);
    }
  }

  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final Kind kind;
  private final DataType valueType;
  private final boolean descending;
  private final MemoryAccount memory;
  private final OrderedRows rows;
  private boolean keepsRows;
  private ValueBag bag;

  /** The one fraction that all the bag's rows have asked for. */
  private @Nullable Vector fraction;

  /** Texts are kept as their ids. */
  private final TextInterner texts = new TextInterner();

  private final TextInterner.Translator translator = new TextInterner.Translator(texts);

  /** The columns are the working types of the arguments, and the order is that of the last. */
  public OrderStatistic(
      Kind kind,
      DataType type,
      List<DataType> columns,
      OrderedRows.Order order,
      boolean descending,
      MemoryAccount memory) {
    this.kind = kind;
    this.valueType = columns.get(columns.size() - 1);
    this.descending = descending;
    this.memory = memory;
    rows =
        new OrderedRows(
            type,
            columns,
            order,
            groups -> kind == Kind.MODE ? groups.mode() : groups.percentile(kind));
    bag = new ValueBag(memory);
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public DataType type() {
    return rows.type();
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    Vector values = arguments.get(arguments.size() - 1);
    if (values.size() == 0) {
      return;
    }
    values = values instanceof WideVector wide ? wide.narrowed() : values;
    if (values instanceof WideVector || (arguments.size() > 1 && !admits(arguments.get(0)))) {
      keepRows();
    }
    if (keepsRows) {
      rows.add(groups, arguments);
    } else {
      bag.add(CountedValues.of(groups, encode(values)), groups.groupCount());
    }
  }

  /** Whether all these fractions are the bag's. */
  private boolean admits(Vector fractions) {
    fraction = fraction == null ? fractions.slice(0, 1) : fraction;
    if (fractions instanceof LongVector longs && fraction instanceof LongVector first) {
      long differing = 0;
      for (int row = 0; row < longs.size(); row++) {
        differing |= longs.values()[row] ^ first.values()[0];
      }
      return differing == 0;
    }
    int row = 0;
    while (row < fractions.size() && fractions.compare(row, fraction, 0) == 0) {
      row++;
    }
    return row == fractions.size();
  }

  private void keepRows() {
    if (!keepsRows) {
      keepsRows = true;
      bag.forEach(entries -> addAsRows(entries, this));
      bag.release();
    }
  }

  private void addAsRows(CountedValues entries, OrderStatistic owner) {
    int groupCount = 1 + Arrays.stream(entries.groups, 0, entries.size).max().orElse(0);
    CountedValues.Writer single =
        new CountedValues.Writer(
            some -> {
              List<Vector> arguments = new ArrayList<>();
              if (owner.fraction != null) {
                arguments.add(owner.fraction.take(new int[some.size], some.size));
              }
              arguments.add(owner.decode(some.values, some.size, null));
              rows.add(new GroupIds(Arrays.copyOf(some.groups, some.size), groupCount), arguments);
            });
    for (int at = 0; at < entries.size; at++) {
      for (long left = entries.countAt(at); left > 0; left--) {
        single.add(entries.groups[at], entries.values[at], 1);
      }
    }
    single.flush();
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    OrderStatistic theirs = (OrderStatistic) other;
    if (theirs.keepsRows) {
      keepRows();
      rows.merge(groups, theirs.rows, sources);
      return;
    }
    theirs.bag.forEachOf(
        sources,
        groups.ids(),
        entries -> {
          if (theirs.fraction != null && !admits(theirs.fraction)) {
            keepRows();
          }
          if (keepsRows) {
            addAsRows(entries, theirs);
          } else if (valueType.isText()) {
            long[] ids = encode(theirs.decode(entries.values, entries.size, null));
            bag.add(entries.withValues(ids), groups.groupCount());
          } else {
            bag.add(entries, groups.groupCount());
          }
        });
  }

  @Override
  public Vector result(int groupCount) {
    if (keepsRows) {
      return rows.result(groupCount);
    } else if (bag.entryCount() == 0) {
      return Vectors.repeat(type(), null, groupCount);
    }
    LongUnaryOperator original = recodeInOrder();
    BiFunction<long[], long[], Vector> decoder =
        (codes, sizes) -> {
          long[] values = new long[groupCount];
          boolean[] nulls = new boolean[groupCount];
          for (int group = 0; group < groupCount; group++) {
            nulls[group] = sizes[group] == 0;
            values[group] = nulls[group] ? 0 : original.applyAsLong(codes[group]);
          }
          return decode(values, groupCount, nulls);
        };
    Vector result =
        kind == Kind.MODE
            ? modes(groupCount, decoder)
            : new RadixSelection(bag, groupCount, percentile()).results(decoder);
    bag.release();
    return result;
  }

  private Percentile percentile() {
    return kind.percentile(type(), fraction == null ? HALF : Percentile.fractionAt(fraction, 0));
  }

  /** Makes the bag's longs ascend in the call's order, and returns what undoes that. */
  private LongUnaryOperator recodeInOrder() {
    long flip = descending ? -1 : 0;
    if (!valueType.isText()) {
      if (descending) {
        recode(value -> ~value);
      }
      return code -> code ^ flip;
    }
    Vector distinct = TextVector.plain(valueType, texts.entries(), null);
    int[] ids = RowSorter.ascending(distinct, RowNumbers.range(0, distinct.size()));
    int[] ranks = new int[ids.length];
    for (int rank = 0; rank < ids.length; rank++) {
      ranks[ids[rank]] = rank;
    }
    recode(id -> ranks[(int) id] ^ flip);
    return code -> ids[(int) (code ^ flip)];
  }

  private void recode(LongUnaryOperator code) {
    ValueBag old = bag;
    bag = new ValueBag(memory);
    old.forEach(
        entries -> {
          long[] codes = Arrays.stream(entries.values, 0, entries.size).map(code).toArray();
          bag.add(entries.withValues(codes), old.groupCount());
        });
    old.release();
  }

  /** Of several values that are as frequent, the first. */
  private Vector modes(int groupCount, BiFunction<long[], long[], Vector> decoder) {
    long[] modes = new long[groupCount];
    long[] counts = new long[groupCount];
    bag.forEachDistinct(
        entries -> {
          for (int at = 0; at < entries.size; at++) {
            int group = entries.groups[at];
            long count = entries.countAt(at);
            if (count > counts[group]
                || (count == counts[group] && entries.values[at] < modes[group])) {
              counts[group] = count;
              modes[group] = entries.values[at];
            }
          }
        });
    return decoder.apply(modes, counts);
  }

  private long[] encode(Vector values) {
    if (values instanceof TextVector text) {
      int[] ids = translator.intern(text);
      long[] longs = new long[ids.length];
      for (int row = 0; row < longs.length; row++) {
        longs[row] = ids[row];
      }
      return longs;
    }
    return values instanceof DoubleVector doubles
        ? RowSorter.orderedBits(doubles)
        : ((LongVector) values).values();
  }

  private Vector decode(long[] longs, int size, boolean @Nullable [] nulls) {
    if (valueType.isText()) {
      int[] ids = new int[size];
      Arrays.setAll(ids, row -> (int) longs[row]);
      return new TextVector(valueType, texts.entries(), ids, size, nulls);
    } else if (valueType.physicalType() == PhysicalType.DOUBLE) {
      double[] doubles = new double[size];
      Arrays.setAll(doubles, row -> RowSorter.fromOrderedBits(longs[row]));
      return new DoubleVector(doubles, size, nulls);
    }
    return new LongVector(valueType, longs, size, nulls);
  }

  @Override
  public long bytes() {
    return bag.bytes() + rows.bytes() + (valueType.isText() ? texts.bytes() : 0);
  }

  @Override
  public boolean growsWithRows() {
    return true;
  }

  @Override
  public void release() {
    bag.release();
  }
}
