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
  /** The calls that only some clauses allow, and all the others. */
  enum Kind {
    AGGREGATE,
    WINDOW,
    ROWNUM,
    RANDOM,
    SEQUENCE,
    OUTER_MARK,
    UNRESTRICTED
  }

  /** An operation on each sort of call. A new one does not compile until it is handled. */
  interface Visitor<R> {
    R visitAggregation(Aggregation aggregation);

    R visitOver(Over over);

    R visitScalar(Scalar scalar);

    R visitExists(Exists exists);

    R visitAny(Any any);

    R visitGenerated(Generated generated);

    R visitSetNumber(SetNumber number);

    R visitMark(Mark mark);
  }

  <R> R accept(Visitor<R> visitor);

  default Kind kind() {
    return Kind.UNRESTRICTED;
  }

  /** The type of the value. Of each operand only its type is known, unless it is a constant. */
  DataType type(TypeChecker typing, List<Expression> operands);

  /**
   * An aggregate, or the function of an {@link Over}.
   *
   * @param keep the order of KEEP: only the rows that come first in it count
   */
  record Aggregation(AggregateCall call, List<Sort.Key> keep) implements NonScalarCall {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAggregation(this);
    }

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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitOver(this);
    }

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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitScalar(this);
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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitExists(this);
    }

    @Override
    public DataType type(TypeChecker typing, List<Expression> operands) {
      return DataType.BOOLEAN;
    }
  }

  /** Whether a value, or a row of so many, compares true with any row of a subquery. */
  record Any(ScalarSyntax.CompareRows comparison) implements Subquery {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAny(this);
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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGenerated(this);
    }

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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSetNumber(this);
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
    WHEN;

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitMark(this);
    }

    @Override
    public Kind kind() {
      return this == OUTER ? Kind.OUTER_MARK : Kind.UNRESTRICTED;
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
