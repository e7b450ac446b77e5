package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceParser.ColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ColumnPropertyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ConstraintContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ConstraintStateContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.IdentityContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NullabilityContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferentialActionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TableElementContext;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.parse.grammar.TypeNames;
import dev.coppice.planner.statement.ColumnDefinition;
import dev.coppice.planner.statement.ConstraintDefinition;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Identity;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Reads the columns and constraints of one table. */
record TableElementBuilder(StatementText text, String table) {

  List<ColumnDefinition> columns(List<TableElementContext> elements) {
    return present(elements, TableElementContext::column).stream().map(this::column).toList();
  }

  /** Those that stand by themselves, and not beside a column. */
  List<ConstraintDefinition> constraints(List<TableElementContext> elements) {
    return present(elements, TableElementContext::constraint).stream()
        .map(each -> constraint(each, List.of()))
        .toList();
  }

  ColumnDefinition column(ColumnContext column) {
    String name = Tokens.name(column.name());
    NullabilityContext nullability =
        once(column, ColumnPropertyContext::nullability, "NULL or NOT NULL");
    ExpressionContext defaultValue = once(column, ColumnPropertyContext::expression, "DEFAULT");
    IdentityContext identity = once(column, ColumnPropertyContext::identity, "AS IDENTITY");
    return new ColumnDefinition(
        name,
        column.dataType() == null ? null : TypeNames.resolve(column.dataType()),
        nullability == null
            ? null
            : Boolean.valueOf(
                nullability.not == null || !enforced(nullability.constraintState()).orElse(true)),
        defaultValue == null ? null : text.storedText(defaultValue),
        identity == null ? null : numbering(identity),
        present(column.columnProperty(), ColumnPropertyContext::constraint).stream()
            .map(each -> constraint(each, List.of(name)))
            .toList());
  }

  private static <T extends ParserRuleContext> @Nullable T once(
      ColumnContext column, Function<ColumnPropertyContext, T> property, String words) {
    List<T> found = present(column.columnProperty(), property);
    if (found.size() > 1) {
      throw SyntaxErrors.error(
          found.get(1).getStart(),
          ErrorCode.SYNTAX,
          "column %s may say %s only once".formatted(Tokens.name(column.name()), words));
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private static <C, T> List<T> present(List<C> contexts, Function<C, T> child) {
    return contexts.stream().map(child).filter(Objects::nonNull).toList();
  }

  private static ColumnDefinition.Numbering numbering(IdentityContext identity) {
    Identity.Generation generation = Identity.Generation.ALWAYS;
    if (identity.by != null) {
      generation =
          identity.onNull == null
              ? Identity.Generation.BY_DEFAULT
              : Identity.Generation.BY_DEFAULT_ON_NULL;
    }
    return new ColumnDefinition.Numbering(
        generation, SequenceBuilder.read(identity.sequenceOption(), identity.getStart()));
  }

  private ConstraintDefinition constraint(ConstraintContext constraint, List<String> beside) {
    return new ConstraintDefinition(
        Tokens.nameOrNull(constraint.name()),
        rule(constraint, beside),
        enforced(constraint.constraintState()).orElse(true));
  }

  private ConstraintDefinition.Rule rule(ConstraintContext constraint, List<String> beside) {
    if (constraint.expression() != null) {
      return new ConstraintDefinition.Check(text.storedText(constraint.expression()));
    }
    List<String> columns = constraint.own == null ? beside : Tokens.names(constraint.own);
    if (columns.isEmpty()) {
      throw SyntaxErrors.error(
          constraint.getStart(),
          ErrorCode.SYNTAX,
          "a constraint that does not follow a column must list its columns");
    }
    if (constraint.objectName() == null) {
      return new ConstraintDefinition.Key(columns, constraint.primary != null);
    }
    return new ConstraintDefinition.ForeignKey(
        columns,
        text.inSchemaOf(table).keyOf(constraint.objectName()),
        Tokens.names(constraint.referenced),
        onDelete(constraint.referentialAction()));
  }

  private static Constraint.OnDelete onDelete(List<ReferentialActionContext> actions) {
    if (actions.stream().anyMatch(action -> action.cascading != null)) {
      return Constraint.OnDelete.CASCADE;
    }
    return actions.stream().anyMatch(action -> action.setNull != null)
        ? Constraint.OnDelete.SET_NULL
        : Constraint.OnDelete.NO_ACTION;
  }

  /** What the last state to speak of it says. */
  static Optional<Boolean> enforced(List<ConstraintStateContext> states) {
    return states.stream()
        .filter(state -> state.on != null || state.off != null)
        .map(state -> state.on != null)
        .reduce((earlier, later) -> later);
  }
}
