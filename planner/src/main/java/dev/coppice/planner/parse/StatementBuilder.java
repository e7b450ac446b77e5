package dev.coppice.planner.parse;

import dev.coppice.planner.parse.CoppiceParser.AddPartitionsContext;
import dev.coppice.planner.parse.CoppiceParser.AlterSessionContext;
import dev.coppice.planner.parse.CoppiceParser.BeginContext;
import dev.coppice.planner.parse.CoppiceParser.ColumnContext;
import dev.coppice.planner.parse.CoppiceParser.CommitContext;
import dev.coppice.planner.parse.CoppiceParser.CopyContext;
import dev.coppice.planner.parse.CoppiceParser.CreateIndexContext;
import dev.coppice.planner.parse.CoppiceParser.CreateTableContext;
import dev.coppice.planner.parse.CoppiceParser.DropIndexContext;
import dev.coppice.planner.parse.CoppiceParser.DropPartitionsContext;
import dev.coppice.planner.parse.CoppiceParser.DropTableContext;
import dev.coppice.planner.parse.CoppiceParser.ExchangePartitionContext;
import dev.coppice.planner.parse.CoppiceParser.ExplainContext;
import dev.coppice.planner.parse.CoppiceParser.ExplainPlanContext;
import dev.coppice.planner.parse.CoppiceParser.OptionValueContext;
import dev.coppice.planner.parse.CoppiceParser.PartitionContext;
import dev.coppice.planner.parse.CoppiceParser.PartitioningContext;
import dev.coppice.planner.parse.CoppiceParser.RollbackContext;
import dev.coppice.planner.parse.CoppiceParser.RowSourceContext;
import dev.coppice.planner.parse.CoppiceParser.RowsContext;
import dev.coppice.planner.statement.PartitionDefinition;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.error.ErrorCode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a statement into its record. */
final class StatementBuilder extends CoppiceBaseVisitor<Statement> {
  private final StatementText text;

  StatementBuilder(StatementText text) {
    this.text = text;
  }

  @Override
  public Statement visitRows(RowsContext context) {
    return rowSource(context.rowSource());
  }

  private Statement.RowSource rowSource(RowSourceContext context) {
    return context.query() != null
        ? new Statement.Select(new ParsedQuery(text, context.query()))
        : ChangeBuilder.statement(text, context);
  }

  @Override
  public Statement visitExplain(ExplainContext context) {
    Statement.Explain.Mode mode =
        context.analyze == null ? Statement.Explain.Mode.SHOW : Statement.Explain.Mode.ANALYZE;
    return new Statement.Explain(mode, rowSource(context.rowSource()), null);
  }

  @Override
  public Statement visitExplainPlan(ExplainPlanContext context) {
    String id = context.STRING() == null ? null : Tokens.string(context.STRING());
    return new Statement.Explain(Statement.Explain.Mode.STORE, rowSource(context.rowSource()), id);
  }

  @Override
  public Statement visitCreateTable(CreateTableContext context) {
    PartitioningContext partitioning = context.tableBody().partitioning();
    return new Statement.CreateTable(
        text.keyOf(context.objectName()),
        context.ifNotExists() != null,
        context.tableBody().column().stream().map(StatementBuilder::column).toList(),
        partitioning == null ? null : Tokens.name(partitioning.name()),
        partitioning == null ? List.of() : partitions(partitioning.partition()));
  }

  private static Column column(ColumnContext column) {
    String name = Tokens.name(column.name());
    if (column.nullability().size() > 1) {
      throw SyntaxErrors.error(
          column.nullability(1).getStart(),
          ErrorCode.SYNTAX,
          "column %s may say NULL or NOT NULL only once".formatted(name));
    }
    boolean nullable = column.nullability().stream().allMatch(each -> each.not == null);
    return new Column(name, TypeNames.resolve(column.dataType()), nullable);
  }

  private List<PartitionDefinition> partitions(List<PartitionContext> partitions) {
    return partitions.stream()
        .map(
            each ->
                new PartitionDefinition(
                    Tokens.name(each.name()),
                    each.expression() == null ? null : new ParsedQuery(text, each.expression())))
        .toList();
  }

  @Override
  public Statement visitCreateIndex(CreateIndexContext context) {
    return new Statement.CreateIndex(
        text.keyOf(context.index),
        context.ifNotExists() != null,
        text.keyOf(context.target),
        context.indexColumn().stream().map(each -> Tokens.name(each.name())).toList(),
        !context.local().isEmpty());
  }

  @Override
  public Statement visitDropTable(DropTableContext context) {
    return new Statement.DropTable(text.keyOf(context.objectName()), context.ifExists() != null);
  }

  @Override
  public Statement visitDropIndex(DropIndexContext context) {
    return new Statement.DropIndex(text.keyOf(context.objectName()), context.ifExists() != null);
  }

  @Override
  public Statement visitAddPartitions(AddPartitionsContext context) {
    return new Statement.AddPartitions(
        text.keyOf(context.objectName()), partitions(context.partition()));
  }

  @Override
  public Statement visitDropPartitions(DropPartitionsContext context) {
    return new Statement.DropPartitions(
        text.keyOf(context.objectName()), context.name().stream().map(Tokens::name).toList());
  }

  @Override
  public Statement visitExchangePartition(ExchangePartitionContext context) {
    return new Statement.ExchangePartition(
        text.keyOf(context.target),
        Tokens.name(context.name()),
        text.keyOf(context.other),
        context.including != null);
  }

  @Override
  public Statement visitCopy(CopyContext context) {
    Map<String, String> options = new LinkedHashMap<>();
    context
        .option()
        .forEach(
            each ->
                put(
                    options,
                    each.name() == null ? "NULL" : Tokens.name(each.name()),
                    each.optionValue(),
                    each));
    return new Statement.Copy(
        text.keyOf(context.objectName()),
        Tokens.names(context.names()),
        Tokens.string(context.STRING()),
        Collections.unmodifiableMap(options));
  }

  @Override
  public Statement visitAlterSession(AlterSessionContext context) {
    Map<String, String> settings = new LinkedHashMap<>();
    context
        .setting()
        .forEach(each -> put(settings, Tokens.name(each.name()), each.optionValue(), each));
    return new Statement.AlterSession(Collections.unmodifiableMap(settings));
  }

  private static void put(
      Map<String, String> options,
      String name,
      @Nullable OptionValueContext value,
      ParserRuleContext option) {
    if (options.put(name.toUpperCase(Locale.ROOT), optionValue(value)) != null) {
      throw SyntaxErrors.error(option.getStart(), ErrorCode.SYNTAX, name + " is given twice");
    }
  }

  private static String optionValue(@Nullable OptionValueContext value) {
    if (value == null) {
      return "TRUE";
    } else if (value.STRING() != null) {
      return Tokens.string(value.STRING());
    }
    return value.name() != null
        ? Tokens.name(value.name())
        : value.getText().toUpperCase(Locale.ROOT);
  }

  @Override
  public Statement visitBegin(BeginContext context) {
    return new Statement.Begin();
  }

  @Override
  public Statement visitCommit(CommitContext context) {
    return new Statement.Commit();
  }

  @Override
  public Statement visitRollback(RollbackContext context) {
    return new Statement.Rollback();
  }
}
