package dev.coppice.planner.calcite.translate;

import static dev.coppice.planner.list.ShortLists.mapList;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.node.CalciteTypes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.validate.Validator;
import dev.coppice.planner.clause.SetOperations;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** Turns a query that Calcite has validated into a plan, with nothing rewritten. */
record PlanTranslator(Validator validator, SqlNodes nodes, ColumnScopes columns) {
  BindContext context() {
    return nodes.context();
  }

  DataType typeOf(SqlNode value, SqlValidatorScope scope) {
    return CalciteTypes.fromCalcite(validator.deriveType(scope, value));
  }

  /** A query, or what stands in FROM other than a join. */
  BoundRelation translate(SqlNode query) {
    YieldPoint.pass();
    return switch (query.getKind()) {
      case SELECT -> new SelectTranslator(this, (SqlSelect) query).translate();
      case AS, LATERAL -> translate(((SqlCall) query).operand(0));
      case WITH -> translate(((SqlWith) query).body);
      case IDENTIFIER -> named((SqlIdentifier) query);
      case UNION, INTERSECT, EXCEPT -> setOperation((SqlCall) query);
      default -> throw new IllegalStateException("no plan node for " + query.getKind());
    };
  }

  /** Its constants are folded now, so that they are not taken for things that can fail. */
  BoundRelation subquery(SqlNode query) {
    BoundRelation rows = translate(query);
    return new BoundRelation(
        new FoldConstants(nodes.typing().library()).apply(rows.plan()), rows.fields());
  }

  private BoundRelation named(SqlIdentifier name) {
    return requireNonNull(validator.getNamespace(name)).resolve().getNode()
            instanceof SqlWithItem correlated
        ? translate(correlated.query)
        : requireNonNull(nodes.sourceNamed(name.getSimple())).read(context().variables());
  }

  private BoundRelation setOperation(SqlCall node) {
    SetOperations operations =
        new SetOperations(context(), List.of(typesOf(node.operand(0)), typesOf(node.operand(1))));
    if (node.getKind() == SqlKind.UNION) {
      List<BoundRelation> inputs = new ArrayList<>();
      addBranches(node, typesOf(node), inputs);
      return operations.union(inputs, newColumns(node), keepsAll(node));
    }
    JoinKind kind = node.getKind() == SqlKind.INTERSECT ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
    return operations.matching(
        kind,
        translate(node.operand(0)),
        translate(node.operand(1)),
        newColumns(node),
        keepsAll(node));
  }

  /** Adds the inputs, with those of each UNION ALL of the same types in its place. */
  private void addBranches(SqlCall union, List<DataType> types, List<BoundRelation> branches) {
    for (SqlNode input : union.getOperandList()) {
      if (input.getKind() == SqlKind.UNION
          && keepsAll((SqlCall) input)
          && typesOf(input).equals(types)) {
        addBranches((SqlCall) input, types, branches);
      } else {
        branches.add(translate(input));
      }
    }
  }

  private static boolean keepsAll(SqlCall operation) {
    return ((SqlSetOperator) operation.getOperator()).isAll();
  }

  private List<DataType> typesOf(SqlNode query) {
    return CalciteTypes.columnTypes(validator.getValidatedNodeType(query));
  }

  private List<Variable> newColumns(SqlNode query) {
    Variables variables = context().variables();
    return mapList(
        validator.getValidatedNodeType(query).getFieldList(),
        field -> variables.create(field.getName(), CalciteTypes.fromCalcite(field.getType())));
  }
}
