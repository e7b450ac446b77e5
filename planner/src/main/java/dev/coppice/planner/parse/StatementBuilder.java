package dev.coppice.planner.parse;

import dev.coppice.planner.parse.ddl.DefinitionBuilder;
import dev.coppice.planner.parse.ddl.OptionBuilder;
import dev.coppice.planner.parse.ddl.PartitionBuilder;
import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.CoppiceParser.AlterSessionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.BackupContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CallsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CheckDatabaseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CopyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DefineContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DeleteContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExplainContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.FunctionEscapeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.InsertContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergeClauseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RestoreContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RowSourceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RowsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SetSchemaContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TransactionControlContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.statement.Statement.Explain.Mode;
import dev.coppice.planner.statement.Statement.TransactionControl.Action;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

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
    InsertContext insert = context.insert();
    if (context.query() != null) {
      return new Statement.Select(new ParsedQuery(text, context.query()));
    } else if (insert != null) {
      return new Statement.Insert(
          text.keyOf(insert.objectName()),
          new PartitionBuilder(text).name(insert.partitionName()),
          Tokens.names(insert.names()),
          new ParsedQuery(text, insert.query() == null ? insert : insert.query()));
    }
    ParserRuleContext change = context.getChild(ParserRuleContext.class, 0);
    ChangedTableContext target = change.getRuleContext(ChangedTableContext.class, 0);
    return new Modification(
        Modification.Verb.valueOf(Tokens.word(change.getStart())),
        text.keyOf(target.objectName()),
        new PartitionBuilder(text).name(target.partitionName()),
        assignmentsIn(context)
            .flatMap(set -> set.assignment().stream())
            .flatMap(assignment -> ParseTrees.columnsOf(assignment).stream())
            .map(column -> Tokens.name(column.last))
            .collect(Collectors.toUnmodifiableSet()),
        change instanceof DeleteContext delete
            && delete.where == null
            && delete.joinedTable().isEmpty(),
        new ParsedQuery(text, change));
  }

  private static Stream<AssignmentsContext> assignmentsIn(RowSourceContext context) {
    if (context.merge() != null) {
      return context.merge().mergeClause().stream()
          .map(MergeClauseContext::assignments)
          .filter(Objects::nonNull);
    }
    return context.update() == null ? Stream.empty() : Stream.of(context.update().assignments());
  }

  @Override
  public Statement visitExplain(ExplainContext context) {
    String word = context.word == null ? "SHOW" : Tokens.word(context.word);
    Mode mode = word.equals("PLAN") ? Mode.STORE : Mode.valueOf(word);
    String id = context.STRING() == null ? null : Tokens.string(context.STRING());
    String format = context.format == null ? "TEXT" : Tokens.name(context.format);
    if (!format.equals("TEXT") && !format.equals("JSON")) {
      throw SyntaxErrors.unsupported(
          context.format.getStart(), "a plan in the format " + format, "use TEXT or JSON");
    }
    return new Statement.Explain(mode, rowSource(context.rowSource()), id, format.equals("JSON"));
  }

  @Override
  public Statement visitDefine(DefineContext context) {
    return new DefinitionBuilder(text).visit(context.getChild(0));
  }

  @Override
  public Statement visitSetSchema(SetSchemaContext context) {
    String schema =
        context.name() == null ? Tokens.string(context.STRING()) : Tokens.name(context.name());
    return new Statement.AlterSession(Map.of(Statement.AlterSession.SCHEMA, schema));
  }

  @Override
  public Statement visitCopy(CopyContext context) {
    return new Statement.Copy(
        text.keyOf(context.objectName()),
        Tokens.names(context.names()),
        Tokens.string(context.STRING()),
        OptionBuilder.of(text, context.optionList()));
  }

  @Override
  public Statement visitCopyTo(CoppiceParser.CopyToContext context) {
    return new Statement.CopyTo(
        new ParsedQuery(text, context.query() == null ? context : context.query()),
        Tokens.string(context.STRING()),
        OptionBuilder.of(text, context.optionList()));
  }

  @Override
  public Statement visitAlterSession(AlterSessionContext context) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (CoppiceParser.SettingContext each : context.setting()) {
      String name = each.name() == null ? Statement.AlterSession.SCHEMA : Tokens.name(each.name());
      OptionBuilder.put(settings, name, OptionBuilder.optionValue(each.optionValue()), each);
    }
    return new Statement.AlterSession(Collections.unmodifiableMap(settings));
  }

  @Override
  public Statement visitCalls(CallsContext context) {
    return new Statement.Calls(
        ParseTrees.find(context, CoppiceParser.ProcedureCallContext.class).stream()
            .map(call -> ProcedureBuilder.callOf(text, call))
            .toList());
  }

  @Override
  public Statement visitFunctionEscape(FunctionEscapeContext context) {
    return new Statement.Select(new ParsedQuery(text, context));
  }

  @Override
  public Statement visitBackup(BackupContext context) {
    return new Statement.Backup(Tokens.string(context.STRING()));
  }

  @Override
  public Statement visitRestore(RestoreContext context) {
    return new Statement.Restore(Tokens.string(context.STRING()));
  }

  @Override
  public Statement visitCheckDatabase(CheckDatabaseContext context) {
    return new Statement.CheckDatabase();
  }

  @Override
  public Statement visitTransactionControl(TransactionControlContext context) {
    String word = Tokens.word(context.getStart());
    String savepoint = Tokens.nameOrNull(context.name());
    Action action =
        switch (word) {
          case "START" -> Action.BEGIN;
          case "ROLLBACK" -> savepoint == null ? Action.ROLLBACK : Action.ROLLBACK_TO;
          default -> Action.valueOf(word);
        };
    return new Statement.TransactionControl(action, savepoint);
  }
}
