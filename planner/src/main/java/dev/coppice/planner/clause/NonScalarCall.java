package dev.coppice.planner.clause;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that is no function of its row alone, and so needs a plan node of its own. In the parts
 * of these records, a variable stands for an operand: its id is that operand's position.
 */
public sealed interface NonScalarCall {
  /** What a call is, for switches that must handle every case. */
  enum Kind {
    AGGREGATE,
    WINDOW,
    SCALAR_SUBQUERY,
    EXISTS,
    ANY,
    ROWNUM,
    RANDOM,
    SEQUENCE,
    SET_NUMBER,
    OUTER_MARK,
    OTHER_MARK
  }

  Kind kind();

  /** The type of the value. Of each operand only its type is known, unless it is a constant. */
  DataType type(TypeChecker typing, List<Expression> operands);

  /**
   * An aggregate, or the function of an {@link Over}.
   *
   * @param keep the order of KEEP: only the rows that come first in it count
   */
  record Aggregation(AggregateCall call, List<Sort.Key> keep) implements NonScalarCall {
    @Override
    public Kind kind() {
      return Kind.AGGREGATE;
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      return CallTypes.of(
          call.function(),
          call.arguments().stream().map(each -> operands.get(each.id())).toList(),
          call.order().stream().map(key -> operands.get(key.column().id())).toList(),
          typing);
    }
  }

  /** A function over a window. */
  record Over(
      Aggregation function,
      List<Variable> partitionBy,
      List<Sort.Key> order,
      WindowFrame frame,
      boolean ignoresNulls)
      implements NonScalarCall {
    @Override
    public Kind kind() {
      return Kind.WINDOW;
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      if (frame.unit() != WindowFrame.Unit.RANGE) {
        Stream.of(frame.start(), frame.end())
            .flatMap(edge -> Stream.ofNullable(edge.offset()))
            .forEach(each -> CallTypes.checkCount(operands.get(each.id()), "a frame's offset"));
      }
      return function.type(typing, operands);
    }
  }

  /** A subquery, which is the last operand. In types, its columns stand in its place. */
  sealed interface Subquery extends NonScalarCall {}

  /** One value of the only row of a subquery that has so many columns. */
  record Scalar(int column, int width) implements Subquery {
    @Override
    public Kind kind() {
      return Kind.SCALAR_SUBQUERY;
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      checkWidth(width, operands.size());
      return operands.get(column).type();
    }
  }

  /** EXISTS. */
  record Exists() implements Subquery {
    @Override
    public Kind kind() {
      return Kind.EXISTS;
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      return DataType.BOOLEAN;
    }
  }

  /** Whether a value, or a row of so many, compares true with any row of a subquery. */
  record Any(ScalarSyntax.CompareRows comparison) implements Subquery {
    @Override
    public Kind kind() {
      return Kind.ANY;
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      checkWidth(comparison.width(), operands.size() - comparison.width());
      return comparison.apply(typing, operands).type();
    }
  }

  /**
   * ROWNUM, a random number, or the next value of a sequence.
   *
   * @param mention tells apart those that must not share a value
   */
  record Generated(Generate.Source source, @Nullable String sequence, int mention)
      implements NonScalarCall {
    @Override
    public Kind kind() {
      return switch (source) {
        case ROWNUM -> Kind.ROWNUM;
        case RANDOM -> Kind.RANDOM;
        case SEQUENCE -> Kind.SEQUENCE;
      };
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      return source == Generate.Source.RANDOM ? DataType.DOUBLE : DataType.BIGINT;
    }
  }

  /**
   * The number of a row's grouping set, which stands in GROUP BY as one more key.
   *
   * @param sets for each, the positions of its keys among the operands
   */
  record SetNumber(List<List<Integer>> sets) implements NonScalarCall {
    @Override
    public Kind kind() {
      return Kind.SET_NUMBER;
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      return DataType.INTEGER;
    }
  }

  /** The operand itself, with a meaning for the clause that it is in. */
  enum Mark implements NonScalarCall {
    /** {@code column(+)}, in WHERE. */
    OUTER,
    /** A key of DISTINCT ON, which stands at the end of ORDER BY. */
    DISTINCT_ON,
    /** The condition of a clause of MERGE, which guards the items up to the next such mark. */
    WHEN,
    /** The condition of a SEMI JOIN. */
    SEMI,
    /** The condition of an ANTI JOIN. */
    ANTI,
    /** The condition of a join whose right side reads its left. */
    LATERAL;

    @Override
    public Kind kind() {
      return this == OUTER ? Kind.OUTER_MARK : Kind.OTHER_MARK;
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      return operands.get(0).type();
    }
  }

  private static void checkWidth(int wanted, int found) {
    if (found != wanted) {
      throw new CoppiceException(
          found > wanted ? ErrorCode.TOO_MANY_VALUES : ErrorCode.TOO_FEW_VALUES,
          "this subquery must return %s, not %s"
              .formatted(wanted == 1 ? "one column" : wanted + " columns", found));
    }
  }
}
