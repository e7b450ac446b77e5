package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.CodeTable;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the groups of rows whose keys are not computed yet. The columns that the keys read usually
 * have few possible values, so the keys are computed and looked up once for each combination.
 */
final class GroupFinder {
  private static final int MOST_SLOTS = 1 << 18;

  private final GroupTable table;
  private final Function<Batch, BatchStream> keys;
  private final int[] sources;
  private final List<Evaluator> determinants;
  private final boolean keysAreColumns;
  private final CodeTable bySources;
  private final CodeTable byKeys;

  GroupFinder(Projection keys, GroupTable table) {
    this.table = table;
    List<Variable> read =
        keys.values().stream().flatMap(key -> key.variables().stream()).distinct().toList();
    this.sources = keys.input().layout().positionsOf(read);
    Pipeline input = keys.input().select(read);
    this.determinants =
        read.stream()
            .map(column -> keys.compiler().determinant(keys.values(), column, input.layout()))
            .toList();
    this.keys = new Projection(input, keys.outputs(), keys.values(), keys.compiler()).operator();
    this.keysAreColumns = keys.values().equals(read);
    int slots = (int) Math.min(MOST_SLOTS, table.memory().room() / 256);
    this.bySources = new CodeTable(slots);
    this.byKeys = new CodeTable(slots);
  }

  GroupIds groupsOf(Batch batch) {
    if (table.keyCount() == 0) {
      return GroupIds.ofOneGroup(batch.size());
    }
    Batch columns = batch.select(sources);
    int[] ids =
        bySources.numbersOf(
            new Batch(
                determinants.stream().map(each -> each.evaluate(columns)).toList(), batch.size()),
            (rows, count) -> computeKeys(columns.take(rows, count), this::insert));
    if (ids == null) {
      ids = keysAreColumns ? insert(columns) : computeKeys(columns, this::lookUp);
    }
    return new GroupIds(ids, table.size());
  }

  private int[] computeKeys(Batch columns, Function<Batch, int[]> idsOfKeys) {
    int[] ids = new int[columns.size()];
    BatchStream slices = keys.apply(columns);
    int done = 0;
    for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
      System.arraycopy(idsOfKeys.apply(slice), 0, ids, done, slice.size());
      done += slice.size();
    }
    return ids;
  }

  private int[] lookUp(Batch keyColumns) {
    Batch codes =
        new Batch(
            keyColumns.columns().stream().map(GroupFinder::asWholeNumbers).toList(),
            keyColumns.size());
    int[] ids = byKeys.numbersOf(codes, (rows, count) -> insert(keyColumns.take(rows, count)));
    return ids == null ? insert(keyColumns) : ids;
  }

  /** Doubles that are keys have often been rounded. */
  private static Vector asWholeNumbers(Vector key) {
    if (!(key instanceof DoubleVector doubles)) {
      return key;
    }
    double[] values = doubles.values();
    long[] wholes = new long[key.size()];
    for (int row = 0; row < wholes.length; row++) {
      wholes[row] = (int) values[row];
      if (wholes[row] != values[row] && !key.isNull(row)) {
        return key;
      }
    }
    return new LongVector(DataType.BIGINT, wholes, wholes.length, key.nulls());
  }

  private int[] insert(Batch keyColumns) {
    return table.groupsOf(keyColumns).ids();
  }
}
