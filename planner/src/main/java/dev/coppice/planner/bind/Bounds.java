package dev.coppice.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.parse.ParsedQuery;
import dev.coppice.planner.tree.Catalog;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Positions;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.Typing;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Values;
import java.util.Map;
import java.util.Optional;

/** Evaluates the bound of a partition. */
public final class Bounds {
  private Bounds() {}

  /** The value at the key's type, which must hold it exactly: a rounded bound would move rows. */
  public static Object evaluate(
      String partition,
      ParsedQuery bound,
      DataType keyType,
      FunctionLibrary functions,
      SystemTables systemTables) {
    Typing typing = new Typing(functions, new Parameters(bound.parameterCount(), null));
    Catalog noTables = new SnapshotCatalog(new Snapshot(0, Map.of()), systemTables, typing);
    Optional<Expression> constant =
        Nodes.constantOf(bound.toNode(new QueryBinder(typing, new Variables()).nodes(), noTables))
            .filter(
                value ->
                    value
                        .flatten()
                        .noneMatch(each -> each instanceof Parameter || typing.isStableCall(each)));
    try {
      return exactValue(
          constant.orElseThrow(() -> invalid("it must be a constant or MAXVALUE")),
          keyType,
          typing);
    } catch (CoppiceException failure) {
      throw Positions.error(
          bound.position(),
          ErrorCode.INVALID_BOUND,
          "the bound of partition %s does not suit a key of type %s: %s"
              .formatted(partition, keyType, failure.getMessage()));
    }
  }

  private static Object exactValue(Expression constant, DataType keyType, Typing typing) {
    Expression comparable =
        typing.compare(Comparison.Operator.LESS, new Literal(null, keyType), constant).right();
    Object value = typing.library().fold(comparable);
    if (value == null) {
      throw invalid("it is NULL; NULL keys go to the MAXVALUE partition");
    }
    Object converted = requireNonNull(typing.library().fold(new Cast(comparable, keyType, null)));
    if (Values.compare(value, converted) != 0) {
      throw invalid("the type cannot hold %s exactly".formatted(Values.toSql(value)));
    }
    return converted;
  }

  private static CoppiceException invalid(String reason) {
    return new CoppiceException(ErrorCode.INVALID_BOUND, reason);
  }
}
