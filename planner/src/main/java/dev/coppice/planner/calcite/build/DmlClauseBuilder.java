package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.build.DmlTree.Action;
import dev.coppice.planner.calcite.build.DmlTree.Clause;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergeClauseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Builds the clauses of a {@link DmlTree}. */
record DmlClauseBuilder(Table table, String alias, SqlNodes nodes, QueryBuilder queries) {
  /** Replaces the references to columns in an expression. */
  private interface ColumnRewrite {
    SqlNode replace(SqlIdentifier column, boolean inSubquery);
  }

  static List<SqlNode> values(ExpressionsContext values, ExpressionBuilder expressions) {
    return values.expression().stream().map(value -> value(value, expressions)).toList();
  }

  private static SqlNode value(ExpressionContext value, ExpressionBuilder expressions) {
    return Tokens.word(value.getStart()).equals("DEFAULT")
            && value.getStart().equals(value.getStop())
        ? SqlStdOperatorTable.DEFAULT.createCall(positionOf(value))
        : expressions.visit(value);
  }

  Clause update(AssignmentsContext set) {
    return update(set, nodes.constant(Literal.TRUE, positionOf(set)));
  }

  Clause delete(ParserRuleContext statement) {
    return delete(nodes.constant(Literal.TRUE, positionOf(statement)));
  }

  private static Clause delete(SqlNode condition) {
    return new Clause(
        Action.DELETE, condition, List.of(), List.of(), condition.getParserPosition());
  }

  private Clause update(AssignmentsContext set, SqlNode condition) {
    List<String> columns = new ArrayList<>();
    List<SqlNode> values = new ArrayList<>();
    for (AssignmentContext assignment : set.assignment()) {
      List<String> names = names(ParseTrees.columnsOf(assignment));
      columns.addAll(names);
      if (assignment.expression() != null) {
        values.add(value(assignment.expression(), queries.expressions()));
      } else if (assignment.query() != null) {
        // Each column of a subquery that gives a row is a scalar subquery.
        QueryContext query = assignment.query();
        for (int at = 0; at < names.size(); at++) {
          NonScalarCall.Scalar column = new NonScalarCall.Scalar(at, names.size());
          values.add(queries.expressions().subquery(column, positionOf(query), List.of(), query));
        }
      } else {
        values.addAll(values(assignment.expressions(), queries.expressions()));
      }
      if (values.size() != columns.size()) {
        throw SyntaxErrors.error(
            assignment.getStart(),
            values.size() > columns.size() ? ErrorCode.TOO_MANY_VALUES : ErrorCode.TOO_FEW_VALUES,
            "give one value for each of the columns (%s)".formatted(String.join(", ", names)));
      }
    }
    return new Clause(Action.UPDATE, condition, columns, values, positionOf(set));
  }

  private List<String> names(List<ChangedColumnContext> columns) {
    for (ChangedColumnContext column : columns) {
      if (column.qualifier != null && !Tokens.name(column.qualifier).equals(alias)) {
        throw SyntaxErrors.error(
            column.getStart(),
            ErrorCode.NO_SUCH_COLUMN,
            "only the columns of %s can be set, not %s".formatted(alias, Tokens.words(column)));
      }
    }
    return columns.stream().map(column -> Tokens.name(column.last)).toList();
  }

  /** The source has no alias if it is a join. */
  List<Clause> merge(MergeClauseContext clause, @Nullable String sourceAlias) {
    if (clause.not != null) {
      return List.of(insert(clause, sourceAlias));
    } else if (clause.assignments() == null) {
      return List.of(delete(conditionOf(clause, UnaryOperator.identity())));
    }
    Clause update = update(clause.assignments(), conditionOf(clause, UnaryOperator.identity()));
    if (clause.deleteWhere == null) {
      return List.of(update);
    }
    SqlNode matches = conditionOf(clause, UnaryOperator.identity());
    SqlNode deletes = afterUpdate(clause, update.columns());
    return List.of(
        delete(nodes.scalar(SpecialForm.AND, positionOf(clause), matches, deletes)), update);
  }

  private SqlNode conditionOf(MergeClauseContext clause, UnaryOperator<SqlNode> scope) {
    SqlParserPos position = positionOf(clause);
    SqlNode rowId = new SqlIdentifier(List.of(alias, DmlTree.ROW_ID), position);
    SqlNode unmatched = nodes.scalar(SpecialForm.IS_NULL, position, rowId);
    List<SqlNode> terms = new ArrayList<>();
    terms.add(clause.not != null ? unmatched : nodes.scalar(SpecialForm.NOT, position, unmatched));
    Stream.of(clause.when, clause.where)
        .filter(Objects::nonNull)
        .forEach(term -> terms.add(scope.apply(queries.expressions().condition(term))));
    return nodes.scalar(SpecialForm.AND, position, terms);
  }

  private Clause insert(MergeClauseContext clause, @Nullable String sourceAlias) {
    UnaryOperator<SqlNode> scope = node -> overSource(node, sourceAlias);
    return new Clause(
        Action.INSERT,
        conditionOf(clause, scope),
        clause.changedColumns() == null
            ? List.of()
            : names(clause.changedColumns().changedColumn()),
        clause.expressions() == null
            ? List.of()
            : values(clause.expressions(), queries.expressions()).stream().map(scope).toList(),
        positionOf(clause));
  }

  /** Where nothing matched there is only the source's row, so its columns need no qualifier. */
  private SqlNode overSource(SqlNode expression, @Nullable String sourceAlias) {
    return rename(
        expression,
        false,
        (column, inSubquery) -> {
          if (inSubquery) {
            return column;
          } else if (!column.isSimple() && column.names.get(0).equals(alias)) {
            throw Positions.of(column)
                .error(
                    ErrorCode.NO_SUCH_COLUMN,
                    "WHEN NOT MATCHED has no row of %s to read %s from; use the source's columns"
                        .formatted(alias, column.names.get(1)));
          }
          return column.isSimple() && sourceAlias != null
              ? new SqlIdentifier(
                  List.of(sourceAlias, column.getSimple()), column.getParserPosition())
              : column;
        });
  }

  /**
   * Oracle's DELETE WHERE tests the updated row, so a column that is set is replaced by its value.
   */
  private SqlNode afterUpdate(MergeClauseContext clause, List<String> setColumns) {
    return rename(
        queries.expressions().condition(clause.deleteWhere),
        false,
        (column, inSubquery) -> {
          String name = column.names.get(column.names.size() - 1);
          OptionalInt position = table.findColumn(name);
          if (position.isEmpty()
              || !setColumns.contains(name)
              || !(column.isSimple() || column.names.get(0).equals(alias))) {
            return column;
          }
          SqlNode value = update(clause.assignments()).values().get(setColumns.indexOf(name));
          if (inSubquery || value.getKind() == SqlKind.DEFAULT) {
            throw Positions.of(column)
                .error(
                    ErrorCode.UNSUPPORTED,
                    "DELETE WHERE cannot read the updated column %s %s; use WHEN MATCHED AND ... THEN DELETE"
                        .formatted(
                            name, inSubquery ? "in a subquery" : "when it is set to DEFAULT"));
          }
          return nodes.scalar(
              new ScalarSyntax.Assign(table.name(), table.columns().get(position.getAsInt())),
              column.getParserPosition(),
              value);
        });
  }

  private static SqlNode rename(SqlNode expression, boolean inSubquery, ColumnRewrite rewrite) {
    return requireNonNull(
        expression.accept(
            new SqlShuttle() {
              @Override
              public SqlNode visit(SqlIdentifier column) {
                return rewrite.replace(column, inSubquery);
              }

              @Override
              public @Nullable SqlNode visit(SqlCall call) {
                return !inSubquery && call.isA(SqlKind.QUERY)
                    ? rename(call, true, rewrite)
                    : super.visit(call);
              }
            }));
  }
}
