package dev.coppice.planner.calcite.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.coppice.planner.calcite.node.CalciteTypes;
import dev.coppice.planner.calcite.node.ConstantOperator;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.ScalarOperator;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.validate.OuterColumns;
import dev.coppice.planner.calcite.validate.SemiJoin;
import dev.coppice.planner.calcite.validate.Validator;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Has Calcite turn a validated query into relational algebra, clause by clause and with nothing
 * rewritten. It is shown no correlation: in a subquery an outer column is a constant that holds a
 * variable, and in the query that owns the column it is an operand of the subquery's call.
 */
final class RelConverter extends SqlToRelConverter {
  private static final Config CONFIG =
      SqlToRelConverter.config()
          .withExpand(false)
          .withRemoveSortInSubQuery(false)
          // Merged projections would compute a window or a random number at the wrong place.
          .withRelBuilderConfigTransform(config -> config.withSimplify(false).withBloat(-1));

  /** Neither holds any state of a query, and no rule is ever run. */
  private static final RexBuilder REX_BUILDER =
      new RexBuilder(CalciteTypes.FACTORY) {
        /** Each cluster asks for this literal, at a fiftieth of the cost of planning. */
        private final RexLiteral placeholder = super.makeLiteral("?");

        @Override
        public RexLiteral makeLiteral(String text) {
          return text.equals("?") ? placeholder : super.makeLiteral(text);
        }
      };

  private static final HepPlanner IDLE_PLANNER = new HepPlanner(HepProgram.builder().build());

  /** A mention of a column that belongs to a query further out. */
  private record OuterColumn(
      SqlIdentifier name, SqlValidatorNamespace table, Variable placeholder) {}

  private final Validator names;
  private final SqlNodes nodes;

  private final List<OuterColumn> unclaimed = new ArrayList<>();
  private final Set<Blackboard> grouped = new HashSet<>();
  private int operatorCount;

  RelConverter(Validator validator, SqlNodes nodes) {
    super(
        null,
        validator,
        validator.catalog(),
        RelOptCluster.create(IDLE_PLANNER, REX_BUILDER),
        StandardConvertletTable.INSTANCE,
        CONFIG);
    this.names = validator;
    this.nodes = nodes;
  }

  /** The entry for subqueries leaves out the hidden sort keys, and the check of nullability. */
  RelNode convert(SqlNode query) {
    try {
      return convertQueryRecursive(query, false, null).rel;
    } catch (CalciteContextException failure) {
      // What the validator missed, such as a position under both DESC and NULLS LAST.
      throw names.describe(failure);
    }
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard query) {
    YieldPoint.pass();
    if (node instanceof SqlIdentifier name) {
      return outerColumn(name, query);
    } else if (!(node instanceof SqlCall call)) {
      return null;
    } else if (call.getOperator() instanceof OuterColumns.Hidden hidden) {
      return outerColumn(hidden.column(), query);
    } else if (call.getOperator() instanceof ConstantOperator constant) {
      return rexBuilder.makeCall(CalciteTypes.typeOf(constant.value()), constant, List.of());
    } else if (call.getOperator() instanceof ScalarOperator scalar) {
      List<RexNode> operands = convertAll(call.getOperandList(), query);
      return rexBuilder.makeCall(
          scalar.type(RexUtil.types(operands), call.getParserPosition()), scalar, operands);
    } else if (call.getOperator() instanceof NonScalarUse.Operator nonScalar) {
      NonScalarUse use = nonScalar.use();
      if (use.nonScalar() instanceof NonScalarCall.Subquery) {
        return subquery(call, use.at(call), query);
      }
      List<RexNode> operands = convertAll(call.getOperandList(), query);
      return rexBuilder.makeCall(use.type(RexUtil.types(operands)), call.getOperator(), operands);
    }
    return null;
  }

  private List<RexNode> convertAll(List<SqlNode> operands, Blackboard query) {
    List<RexNode> converted = new ArrayList<>();
    for (SqlNode operand : operands) {
      converted.add(query.convertExpression(operand));
    }
    return converted;
  }

  private RexNode callOf(DataType type, SqlOperator operator, List<RexNode> operands) {
    return rexBuilder.makeCall(CalciteTypes.toCalcite(type), operator, operands);
  }

  private RexNode subquery(SqlCall call, NonScalarUse use, Blackboard query) {
    int last = call.operandCount() - 1;
    List<RexNode> operands = convertAll(call.getOperandList().subList(0, last), query);
    // Mentions from before belong to a LATERAL subquery, whose ON this one is in.
    int earlier = unclaimed.size();
    RelNode subquery = convert(call.<SqlCall>operand(last).operand(0));
    DataType type =
        use.nonScalar() instanceof NonScalarCall.Scalar scalar
            ? CalciteTypes.fromCalcite(
                subquery.getRowType().getFieldList().get(scalar.column()).getType())
            : DataType.BOOLEAN;
    return correlated(type, use, subquery, operands, claim(query, earlier), query);
  }

  private RexNode correlated(
      DataType type,
      NonScalarUse use,
      RelNode subquery,
      List<RexNode> operands,
      List<OuterColumn> columns,
      Blackboard query) {
    List<RexNode> values =
        columns.stream().map(each -> query.convertExpression(each.name())).toList();
    List<Variable> placeholders = columns.stream().map(OuterColumn::placeholder).toList();
    return callOf(
        type,
        new CorrelatedOperator(operatorCount++, use, subquery, placeholders),
        Plans.concat(operands, values));
  }

  /** Null for a column of this query, which Calcite converts. */
  private @Nullable RexNode outerColumn(SqlIdentifier name, Blackboard query) {
    SqlIdentifier qualified = query.scope.fullyQualify(name).identifier;
    SqlValidatorScope.Resolve table = names.tableOf(qualified, query.scope).orElseThrow();
    if (!table.scope.equals(query.scope)) {
      DataType type = CalciteTypes.fromCalcite(names.deriveType(query.scope, qualified));
      Variable placeholder = nodes.context().variables().create(qualified.toString(), type);
      unclaimed.add(new OuterColumn(qualified, table.namespace, placeholder));
      return callOf(type, nodes.operatorOf(placeholder), List.of());
    } else if (grouped.contains(query)) {
      throw Positions.of(name)
          .error(
              ErrorCode.NOT_GROUPED,
              "column %s must be in GROUP BY or inside an aggregate".formatted(qualified));
    }
    return null;
  }

  /** Takes the mentions of this query's own tables, but for some of the first. */
  private List<OuterColumn> claim(Blackboard query, int skipped) {
    List<OuterColumn> own =
        unclaimed.stream().skip(skipped).filter(each -> isOwn(each, query.scope)).toList();
    unclaimed.removeAll(own);
    return own;
  }

  private boolean isOwn(OuterColumn column, SqlValidatorScope scope) {
    SqlValidatorScope.Resolve table = names.tableOf(column.name(), scope).orElse(null);
    return table != null && table.scope.equals(scope) && table.namespace.equals(column.table());
  }

  @Override
  protected RelNode createJoin(
      Blackboard query, RelNode left, RelNode right, RexNode on, JoinRelType type) {
    List<OuterColumn> lateral = claim(query, 0);
    RexNode condition = on;
    if (!lateral.isEmpty()) {
      NonScalarUse use =
          new NonScalarUse(
              NonScalarCall.Mark.LATERAL,
              List.of(),
              Positions.of(lateral.get(0).name()),
              nodes.typing());
      if (type.generatesNullsOnLeft()) {
        throw use.position()
            .unsupported("a LATERAL subquery that reads the left side of a RIGHT or FULL JOIN");
      }
      query.setRoot(left, false);
      condition = correlated(DataType.BOOLEAN, use, right, List.of(on), lateral, query);
    }
    LogicalJoin join = LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
    return SemiJoin.kindOf(on).isPresent() ? new SemiJoin(join) : join;
  }

  @Override
  protected RelNode createAggregate(
      Blackboard query,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> sets,
      List<AggregateCall> calls) {
    grouped.add(query);
    return LogicalAggregate.create(requireNonNull(query.root), List.of(), keys, null, calls);
  }

  /**
   * A converted subquery, or the condition of a lateral join. The last operands of its call are the
   * columns that the subquery takes from this query.
   */
  static final class CorrelatedOperator extends SqlSpecialOperator {
    final NonScalarUse use;
    final RelNode query;
    final List<Variable> placeholders;

    /** The variables stand for those columns in the subquery. */
    CorrelatedOperator(int number, NonScalarUse use, RelNode query, List<Variable> placeholders) {
      super("CORRELATED" + number, SqlKind.OTHER_FUNCTION);
      this.use = use;
      this.query = query;
      this.placeholders = placeholders;
    }
  }
}
