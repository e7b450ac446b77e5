package dev.coppice.engine.operator;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Bindings;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.file.FileCounters;
import dev.coppice.engine.file.copy.FileTableScan;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.engine.operator.scan.RestrictionValues;
import dev.coppice.engine.operator.scan.ScanCounters;
import dev.coppice.engine.operator.scan.ScanFeedback;
import dev.coppice.engine.operator.scan.TableScan;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.prune.CandidatePartitions;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.file.DataFiles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens the nodes of a plan that have no input.
 *
 * @param stored the rows of the subqueries that have been computed so far, by id. Asking for those
 *     of one that failed raises its error.
 * @param parts what some scans are to read, in one step of a partition-wise join or aggregate
 */
record SourceOperators(
    Snapshot snapshot,
    DataFiles files,
    SystemRows systemRows,
    Bindings bindings,
    ScanFeedback feedback,
    Map<Integer, Supplier<MaterializedRows>> stored,
    Map<Scan, TableScan.Part> parts) {
  SourceOperators(Snapshot snapshot, DataFiles files, SystemRows systemRows, Bindings bindings) {
    this(
        snapshot,
        files,
        systemRows,
        bindings,
        new ScanFeedback(),
        Map.of(),
        new IdentityHashMap<>());
  }

  SourceOperators keepingTo(Map<Scan, TableScan.Part> next, ScanFeedback own) {
    return new SourceOperators(snapshot, files, systemRows, bindings, own, stored, next);
  }

  ExpressionCompiler compiler() {
    return new ExpressionCompiler(bindings);
  }

  SourceOperators sharing(int id, Supplier<MaterializedRows> rows) {
    Map<Integer, Supplier<MaterializedRows>> more = new HashMap<>(stored);
    more.put(id, rows);
    Bindings bound = bindings.withShared(id, Suppliers.memoize(() -> rows.get().head()));
    return new SourceOperators(snapshot, files, systemRows, bound, feedback, more, parts);
  }

  Pipeline shared(SharedScan scan) {
    MaterializedRows rows = requireNonNull(stored.get(scan.id())).get();
    int[] positions = scan.positions().stream().mapToInt(Integer::intValue).toArray();
    BatchLayout layout =
        new BatchLayout(
            scan.outputs(), scan.positions().stream().map(rows.layout().types()::get).toList());
    return rows.inMemory()
        .map(all -> Pipeline.of(scan.outputs(), all.select(positions)))
        .orElseGet(() -> rows.pipeline().map(layout, () -> batch -> batch.select(positions)));
  }

  TableScan table(
      Scan scan, Map<Integer, RuntimeFilterValues> runtimeFilters, ScanCounters counters) {
    TableScan table =
        new TableScan(scan, snapshot, runtimeFilters, feedback, compiler(), files, counters);
    Optional.ofNullable(parts.get(scan)).ifPresent(table::keepTo);
    return table;
  }

  FileTableScan files(
      FileScan scan,
      Map<Integer, RuntimeFilterValues> runtimeFilters,
      FileCounters counters,
      StatementControl control) {
    RestrictionValues sets = new RestrictionValues(compiler());
    return new FileTableScan(
        scan,
        each -> sets.of(each, scan.isPartitionKey(each.column()), runtimeFilters),
        feedback.ordersOf(scan, compiler()),
        counters,
        control);
  }

  /**
   * Whether a node streams a scan that is left no partition to read, so that the build sides of the
   * joins on the way need not be read either.
   */
  boolean streamsNoPartition(Plan node) {
    if (node instanceof Scan scan) {
      if (!CandidatePartitions.of(scan, snapshot).isRemainder()) {
        return false;
      }
      return TableScan.leavesOf(scan, snapshot, compiler()).isEmpty();
    }
    boolean streams =
        node instanceof Filter
            || node instanceof Project
            || (node instanceof Join join
                && (join.kind() == JoinKind.INNER
                    || join.kind() == JoinKind.LEFT
                    || join.kind() == JoinKind.LEFT_SEMI));
    return streams && streamsNoPartition(node.inputs().get(0));
  }

  Pipeline series(Series series) {

    OptionalLong first = wholeNumber(series.first(), "generate_series");
    OptionalLong last = wholeNumber(series.last(), "generate_series");
    OptionalLong step = wholeNumber(series.step(), "generate_series");
    if (first.isEmpty() || last.isEmpty() || step.isEmpty()) {
      return Pipeline.empty(series.outputs());
    }
    long start = first.getAsLong();
    long stride = step.getAsLong();
    return new Pipeline(
        BatchLayout.of(series.outputs()),
        Stage.ofRows(
            length(start, last.getAsLong(), stride),
            (from, count) -> {
              long[] values = new long[count];
              for (int row = 0; row < count; row++) {
                values[row] = start + (from + row) * stride;
              }
              return new Batch(
                  List.of(
                      new LongVector(
                          DataType.BIGINT,
                          values,
                          count,
                          null,
                          LongBounds.of(new long[] {values[0], values[count - 1]}, null, 0, 2))),
                  count);
            }));
  }

  /** A series too long to count is cut where no query will ever get to. */
  private static long length(long first, long last, long step) {
    if (step == 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT, "the step of generate_series cannot be 0");
    }
    BigInteger distance = BigInteger.valueOf(last).subtract(BigInteger.valueOf(first));
    BigInteger steps =
        distance.divide(BigInteger.valueOf(step)).min(BigInteger.valueOf(Long.MAX_VALUE - 1));
    return distance.signum() == -Long.signum(step) ? 0 : steps.longValue() + 1;
  }

  Pipeline values(ValueRows values) {
    List<Vector> columns = new ArrayList<>();
    for (Variable output : values.outputs()) {
      List<@Nullable Object> cells = new ArrayList<>();
      int scale = 0;
      for (List<Expression> row : values.rows()) {
        Object cell = valueAs(row.get(columns.size()), output.type());
        cells.add(cell);
        if (cell instanceof BigDecimal decimal) {
          scale = Math.max(scale, decimal.stripTrailingZeros().scale());
        }
      }

      columns.add(Vectors.of(output.type().narrowedToScale(scale), cells));
    }
    return Pipeline.of(values.outputs(), new Batch(columns, values.rows().size()));
  }

  private @Nullable Object valueAs(Expression constant, DataType type) {
    return compiler()
        .constant(constant.type().equals(type) ? constant : new Cast(constant, type, null));
  }

  Pipeline system(SystemScan scan) {
    List<@Nullable Object> arguments = new ArrayList<>();
    scan.arguments().forEach(argument -> arguments.add(compiler().constant(argument)));
    return Pipeline.of(scan.outputs(), systemRows.read(scan.name(), arguments));
  }

  /** The value of a constant that must be a whole number; empty for NULL. */
  OptionalLong wholeNumber(Expression constant, String user) {
    Object value = compiler().constant(constant);
    if (value == null) {
      return OptionalLong.empty();
    }
    try {
      return OptionalLong.of(new BigDecimal(Values.toText(value).strip()).longValueExact());
    } catch (ArithmeticException | NumberFormatException e) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          user + " needs a whole number that fits BIGINT, not " + Values.toSql(value),
          e);
    }
  }
}
