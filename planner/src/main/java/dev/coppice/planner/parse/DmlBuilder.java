package dev.coppice.planner.parse;

import dev.coppice.planner.parse.ddl.PartitionBuilder;
import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DeleteContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.InsertContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergeClauseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RowSourceContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.Statement;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Turns the parse tree of a statement that changes rows into its record. */
final class DmlBuilder {
  private DmlBuilder() {}

  static Statement.RowSource statement(StatementText text, RowSourceContext context) {
    InsertContext insert = context.insert();
    if (insert != null) {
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
}
