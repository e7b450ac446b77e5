package dev.coppice.engine.expression;

import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of the batches at one place in a pipeline.
 *
 * @param types the working type of each (see {@code Vector})
 */
public record BatchLayout(List<Variable> variables, List<DataType> types) {
  public static final BatchLayout EMPTY = new BatchLayout(List.of(), List.of());

  /** The columns at their declared types. */
  public static BatchLayout of(List<Variable> columns) {
    return new BatchLayout(columns, columns.stream().map(Variable::type).toList());
  }

  public boolean contains(Variable variable) {
    return variables.contains(variable);
  }

  public int positionOf(Variable variable) {
    int position = variables.indexOf(variable);
    if (position < 0) {
      throw new IllegalArgumentException(variable + " is not among " + variables);
    }
    return position;
  }

  public int[] positionsOf(List<Variable> wanted) {
    return wanted.stream().mapToInt(this::positionOf).toArray();
  }

  public DataType typeOf(Variable variable) {
    return types.get(positionOf(variable));
  }

  /** The given columns, in that order. */
  public BatchLayout select(List<Variable> wanted) {
    return new BatchLayout(wanted, wanted.stream().map(this::typeOf).toList());
  }

  /** These columns, and then those of the other. */
  public BatchLayout plus(BatchLayout other) {
    return new BatchLayout(
        Stream.concat(variables.stream(), other.variables.stream()).toList(),
        Stream.concat(types.stream(), other.types.stream()).toList());
  }

  public BatchLayout plus(Variable column) {
    return plus(of(List.of(column)));
  }

  /** For a pipeline that will have no rows, and so needs no decimal places. */
  public static BatchLayout ofNoRows(List<Variable> columns) {
    return new BatchLayout(
        columns, columns.stream().map(each -> each.type().narrowedToScale(0)).toList());
  }
}
