package dev.coppice.engine.expression;

import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of the batches at one place in a pipeline.
 *
 * @param types the working type of each (see {@code Vector})
 */
public record Layout(List<Variable> variables, List<DataType> types) {
  public static final Layout EMPTY = new Layout(List.of(), List.of());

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
  public Layout select(List<Variable> wanted) {
    return new Layout(wanted, wanted.stream().map(this::typeOf).toList());
  }

  /** These columns, and then those of the other. */
  public Layout plus(Layout other) {
    return new Layout(
        Stream.concat(variables.stream(), other.variables.stream()).toList(),
        Stream.concat(types.stream(), other.types.stream()).toList());
  }

  /** For a flow that will have no rows, and so needs no decimal places. */
  public static Layout ofNoRows(List<Variable> columns) {
    return new Layout(
        columns, columns.stream().map(each -> each.type().narrowedToScale(0)).toList());
  }
}
