package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.operator.join.table.JoinTable;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Computes the keys of both sides of a join, in the types that they are compared in. */
final class JoinKeys {
  private final List<JoinKey> keys;
  private final BatchLayout probe;
  private final BatchLayout build;
  private final ExpressionCompiler compiler;
  private final List<DataType> types = new ArrayList<>();

  JoinKeys(List<JoinKey> keys, BatchLayout probe, BatchLayout build, ExpressionCompiler compiler) {
    this.keys = keys;
    this.probe = probe;
    this.build = build;
    this.compiler = compiler;
    for (JoinKey key : keys) {
      DataType left = compiler.compile(key.left(), probe).type();
      types.add(left.commonWith(compiler.compile(key.right(), build).type()).orElseThrow());
    }
  }

  JoinKeys only(Predicate<JoinKey> wanted) {
    return new JoinKeys(keys.stream().filter(wanted).toList(), probe, build, compiler);
  }

  /** The keys of any number of build rows. */
  Batch ofBuild(Batch rows) {
    return widen(rows.size(), at -> compiler.evaluate(keys.get(at).right(), build, rows));
  }

  /** Computes the keys of probe batches, for one thread. */
  UnaryOperator<Batch> ofProbe() {
    List<Evaluator> evaluators =
        keys.stream().map(key -> compiler.compile(key.left(), probe)).toList();
    return rows -> widen(rows.size(), at -> evaluators.get(at).evaluate(rows));
  }

  /** Brings the values of each key to its common type. */
  Batch widen(int rowCount, IntFunction<Vector> values) {
    List<Vector> columns = new ArrayList<>(types.size());
    for (DataType type : types) {
      columns.add(KeyWidening.widen(values.apply(columns.size()), type));
    }
    return new Batch(columns, rowCount);
  }

  /** A table of the build side's keys, without those that have a NULL which equals nothing. */
  JoinTable tableOf(
      Batch values, boolean @Nullable [] excluded, boolean keepsAll, BuildResources resources) {
    boolean[] leftOut = excluded;
    for (int at = 0; at < keys.size(); at++) {
      if (!keys.get(at).nullsMatch()) {
        leftOut = RowNumbers.eitherNull(leftOut, values.column(at).nulls(), values.size());
      }
    }
    return new JoinTable(values, leftOut, keepsAll, resources);
  }
}
