package dev.coppice.planner.parse;

import dev.coppice.planner.parse.ddl.DefinitionBuilder;
import dev.coppice.planner.parse.ddl.OptionBuilder;
import dev.coppice.planner.parse.ddl.PartitionBuilder;
import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.CoppiceParser.AlterSessionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.BackupContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.BeginContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.BlockContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CheckDatabaseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CommitContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CopyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DefineContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DefineMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DeleteContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExplainContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExplainPassesContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExplainPlanContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.FunctionEscapeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.InsertContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergeClauseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OneCallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RestoreContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RollbackContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RowSourceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RowsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SetSchemaContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.statement.Statement.TransactionControl.Action;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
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
    Statement.Explain.Mode mode =
        context.analyze == null ? Statement.Explain.Mode.SHOW : Statement.Explain.Mode.ANALYZE;
    String format = context.format == null ? "TEXT" : Tokens.name(context.format);
    if (!format.equals("TEXT") && !format.equals("JSON")) {
      throw SyntaxErrors.unsupported(
          context.format.getStart(), "a plan in the format " + format, "use TEXT or JSON");
    }
    return new Statement.Explain(mode, rowSource(context.rowSource()), null, format.equals("JSON"));
  }

  @Override
  public Statement visitExplainPasses(ExplainPassesContext context) {
    return new Statement.Explain(
        Statement.Explain.Mode.PASSES, rowSource(context.rowSource()), null, false);
  }

  @Override
  public Statement visitExplainPlan(ExplainPlanContext context) {
    String id = context.STRING() == null ? null : Tokens.string(context.STRING());
    return new Statement.Explain(
        Statement.Explain.Mode.STORE, rowSource(context.rowSource()), id, false);
  }

  @Override
  public Statement visitDefine(DefineContext context) {
    return new DefinitionBuilder(text).visit(context.definition());
  }

  @Override
  public Statement visitDefineMaterialized(DefineMaterializedContext context) {
    return new DefinitionBuilder(text).visit(context.materializedDefinition());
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
  public Statement visitOneCall(OneCallContext context) {
    return ProcedureBuilder.calls(text, List.of(context.procedureCall()));
  }

  @Override
  public Statement visitBlock(BlockContext context) {
    return ProcedureBuilder.calls(
        text, ParseTrees.find(context, CoppiceParser.ProcedureCallContext.class));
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
  public Statement visitBegin(BeginContext context) {
    return new Statement.TransactionControl(Action.BEGIN, null);
  }

  @Override
  public Statement visitCommit(CommitContext context) {
    return new Statement.TransactionControl(Action.COMMIT, null);
  }

  @Override
  public Statement visitRollback(RollbackContext context) {
    return new Statement.TransactionControl(Action.ROLLBACK, null);
  }

  @Override
  public Statement visitSavepoint(CoppiceParser.SavepointContext context) {
    return new Statement.TransactionControl(Action.SAVEPOINT, Tokens.name(context.name()));
  }

  @Override
  public Statement visitRollbackTo(CoppiceParser.RollbackToContext context) {
    return new Statement.TransactionControl(Action.ROLLBACK_TO, Tokens.name(context.name()));
  }

  @Override
  public Statement visitRelease(CoppiceParser.ReleaseContext context) {
    return new Statement.TransactionControl(Action.RELEASE, Tokens.name(context.name()));
  }
}
