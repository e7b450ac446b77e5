package dev.coppice.engine.operator;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes columns of a join's keys that are computed texts. Those may be long: as columns they are
 * computed a few rows at a time, count against the memory limit and spill, as stored texts do.
 */
final class ComputedJoinKeys {
  /** No variable of a plan has a negative id, and those of a LET count down from the least. */
  private static final int FIRST_ID = Integer.MIN_VALUE / 2;

  private final Map<Variable, Expression> ofProbe = new LinkedHashMap<>();
  private final Map<Variable, Expression> ofBuild = new LinkedHashMap<>();
  private final ExpressionCompiler compiler;
  private final Join join;

  ComputedJoinKeys(Join planned, ExpressionCompiler compiler) {
    this.compiler = compiler;
    List<JoinKey> keys = new ArrayList<>();
    for (JoinKey key : planned.keys()) {
      Expression left = column(key.left(), ofProbe);
      Expression right = column(key.right(), ofBuild);
      keys.add(new JoinKey(left, right, key.nullsMatch(), key.runtimeFilter()));
    }
    join = planned.withCondition(keys, planned.residual(), planned.inequalities());
  }

  private Expression column(Expression key, Map<Variable, Expression> side) {
    if (!Projection.makesText(key)) {
      return key;
    }
    Variable column = new Variable(FIRST_ID + ofProbe.size() + ofBuild.size(), "KEY", key.type());
    if (!FailureAnalysis.canFail(key)) {
      side.put(column, key);
      return column;
    }
    // The column is NULL where the key fails, and the join meets the failure by trying again.
    side.put(column, choice(new Lenient(new IsNull(key)), Literal.of(null), key, key.type()));
    return choice(new IsNull(column), key, column, key.type());
  }

  private static Case choice(
      Expression test, Expression then, Expression otherwise, DataType type) {
    return new Case(List.of(new Case.When(test, then)), otherwise, type);
  }

  /** The join over the pipelines that this class extends. */
  Join join() {
    return join;
  }

  /** What the probe side must give, for the join to read these columns. */
  Set<Variable> inputsFor(Set<Variable> read) {
    Set<Variable> inputs = new HashSet<>(read);
    inputs.removeAll(ofProbe.keySet());
    ofProbe.values().forEach(key -> inputs.addAll(key.variables()));
    return inputs;
  }

  Pipeline probe(Pipeline rows) {
    return extended(rows, ofProbe);
  }

  Pipeline build(Pipeline rows) {
    return extended(rows, ofBuild);
  }

  private Pipeline extended(Pipeline rows, Map<Variable, Expression> keys) {
    if (keys.isEmpty()) {
      return rows;
    }
    List<Variable> columns = new ArrayList<>(rows.layout().variables());
    List<Expression> values = new ArrayList<>(columns);
    columns.addAll(keys.keySet());
    values.addAll(keys.values());
    return new Projection(rows, columns, values, compiler).pipeline();
  }
}
