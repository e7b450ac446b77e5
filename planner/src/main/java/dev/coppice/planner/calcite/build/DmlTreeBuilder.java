package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.build.DmlTree.Action;
import dev.coppice.planner.calcite.build.DmlTree.Clause;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DeleteContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.InsertContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.JoinedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergeClauseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.UpdateContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ValuesContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a statement that changes rows into Calcite's nodes. */
public final class DmlTreeBuilder {
  private final ParserRuleContext tree;
  private final Table table;
  private final SqlNodes nodes;
  private final QueryBuilder queries;

  public DmlTreeBuilder(ParsedQuery query, Table table, QueryBinder binder) {
    this.tree = query.tree();
    this.table = table;
    this.nodes = binder.nodes();
    this.queries = new QueryBuilder(query.text(), new ViewExpander(binder));
  }

  /** The rows of an INSERT, if it has VALUES and nothing more. DEFAULT VALUES is one empty row. */
  public Optional<List<SqlNodeList>> insertedRows() {
    if (tree instanceof InsertContext) {
      return Optional.of(List.of(new SqlNodeList(positionOf(tree))));
    }
    if (!(ParseTrees.unwrapped(tree) instanceof ValuesContext values)) {
      return Optional.empty();
    }
    return Optional.of(
        mapList(values.row(), row -> new SqlNodeList(values(row.expressions()), positionOf(row))));
  }

  /**
   * An UPDATE, a DELETE or a MERGE.
   *
   * @param target makes the table that it changes, with its row ids, given its alias
   */
  public DmlTree change(Function<String, TableSource> target) {
    String alias = alias();
    SqlNode rows = QueryNodes.as(nodes.source(target.apply(alias), positionOf(changed())), alias);
    if (tree instanceof UpdateContext update) {
      SqlNode from = beside(rows, update.joinedTable());
      return new DmlTree(
          alias, from, condition(update.where), List.of(update(update.assignments())));
    } else if (tree instanceof DeleteContext delete) {
      SqlNode from = beside(rows, delete.joinedTable());
      SqlNode always = nodes.constant(Literal.TRUE, positionOf(delete));
      return new DmlTree(alias, from, condition(delete.where), List.of(delete(always)));
    }
    MergeContext merge = (MergeContext) tree;
    SqlNode source = queries.from().visit(merge.joinedTable());
    String sourceAlias = source instanceof SqlJoin ? null : SqlValidatorUtil.alias(source);
    boolean inserts = anyMatch(merge.mergeClause(), clause -> clause.not != null);
    JoinType type = inserts ? JoinType.LEFT : JoinType.INNER;
    return new DmlTree(
        alias,
        QueryNodes.join(source, false, type, rows, condition(merge.on)),
        null,
        merge.mergeClause().stream()
            .flatMap(clause -> merge(clause, sourceAlias).stream())
            .toList());
  }

  private ChangedTableContext changed() {
    return tree.getRuleContext(ChangedTableContext.class, 0);
  }

  private String alias() {
    ChangedTableContext changed = changed();
    return Tokens.name(changed.name() == null ? changed.objectName().last : changed.name());
  }

  private @Nullable SqlNode condition(@Nullable ExpressionContext condition) {
    return condition == null ? null : queries.expressions().condition(condition);
  }

  private SqlNode beside(SqlNode target, List<JoinedTableContext> others) {
    SqlNode from = target;
    for (JoinedTableContext other : others) {
      from = QueryNodes.product(from, queries.from().visit(other));
    }
    return from;
  }

  private List<SqlNode> values(ExpressionsContext values) {
    return mapList(values.expression(), this::value);
  }

  private SqlNode value(ExpressionContext value) {
    return Tokens.word(value.getStart()).equals("DEFAULT")
            && value.getStart().equals(value.getStop())
        ? SqlStdOperatorTable.DEFAULT.createCall(positionOf(value))
        : queries.expressions().visit(value);
  }

  private Clause update(AssignmentsContext set) {
    return update(set, nodes.constant(Literal.TRUE, positionOf(set)));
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
        values.add(value(assignment.expression()));
      } else if (assignment.query() != null) {
        // Each column of a subquery that gives a row is a scalar subquery.
        QueryContext query = assignment.query();
        for (int at = 0; at < names.size(); at++) {
          NonScalarCall.Scalar column = new NonScalarCall.Scalar(at, names.size());
          values.add(queries.expressions().subquery(column, positionOf(query), List.of(), query));
        }
      } else {
        values.addAll(values(assignment.expressions()));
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
      if (column.qualifier != null && !Tokens.name(column.qualifier).equals(alias())) {
        throw SyntaxErrors.error(
            column.getStart(),
            ErrorCode.NO_SUCH_COLUMN,
            "only the columns of %s can be set, not %s".formatted(alias(), Tokens.words(column)));
      }
    }
    return mapList(columns, column -> Tokens.name(column.last));
  }

  /** The source has no alias if it is a join. */
  private List<Clause> merge(MergeClauseContext clause, @Nullable String sourceAlias) {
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
    SqlNode rowId = new SqlIdentifier(List.of(alias(), DmlTree.ROW_ID), position);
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
        clause.expressions() == null ? List.of() : mapList(values(clause.expressions()), scope),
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
          } else if (!column.isSimple() && column.names.get(0).equals(alias())) {
            throw Positions.of(column)
                .error(
                    ErrorCode.NO_SUCH_COLUMN,
                    "WHEN NOT MATCHED has no row of %s to read %s from; use the source's columns"
                        .formatted(alias(), column.names.get(1)));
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
              || !(column.isSimple() || column.names.get(0).equals(alias()))) {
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

  /** Replaces each column in an expression, given whether it is in a subquery. */
  private static SqlNode rename(
      SqlNode expression, boolean inSubquery, BiFunction<SqlIdentifier, Boolean, SqlNode> rewrite) {
    return requireNonNull(
        expression.accept(
            new SqlShuttle() {
              @Override
              public SqlNode visit(SqlIdentifier column) {
                return rewrite.apply(column, inSubquery);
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
