package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser.AlterMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitioningContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RefreshClauseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RefreshMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RefreshOptionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ViewLogContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.Definition.ObjectType;
import dev.coppice.planner.statement.RefreshClauses;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a statement about a materialized view into its record. */
public final class MaterializedViewBuilder extends CoppiceBaseVisitor<Definition> {
  private final StatementText text;

  public MaterializedViewBuilder(StatementText text) {
    this.text = text;
  }

  @Override
  public Definition visitCreateMaterialized(CreateMaterializedContext create) {
    String view = text.keyOf(create.objectName());
    boolean deferred =
        single(create.buildClause(), clause -> clause.time, "when to build")
            .map("DEFERRED"::equals)
            .orElse(create.noData != null);
    RefreshPolicy usual =
        new RefreshPolicy(RefreshPolicy.Method.FORCE, RefreshPolicy.Mode.DEMAND, deferred, true);
    single(create.partitioning(), PartitioningContext::getStart, "its partitioning");
    return new Definition.CreateMaterializedView(
        new Definition.CreateView(
            view,
            DefinitionBuilder.ifPresent(create.orReplace(), create.ifNotExists()),
            false,
            Tokens.names(create.names()),
            new Statement.Select(new ParsedQuery(text.inSchemaOf(view), create.query())),
            text.storedText(create.query())),
        create.partitioning().stream()
            .flatMap(MaterializedViewBuilder::keyColumns)
            .distinct()
            .toList(),
        clauses(create.refreshClause()).appliedTo(usual));
  }

  private static Stream<String> keyColumns(PartitioningContext clause) {
    return Stream.concat(
            Stream.of(clause.partitionKey()),
            Stream.ofNullable(clause.subpartitioning()).map(sub -> sub.partitionKey()))
        .flatMap(key -> Tokens.names(key.names()).stream());
  }

  @Override
  public Definition visitAlterMaterialized(AlterMaterializedContext alter) {
    return new Definition.AlterMaterializedView(
        text.keyOf(alter.objectName()), alter.ifExists() != null, clauses(alter.refreshClause()));
  }

  @Override
  public Definition visitDropMaterialized(DropMaterializedContext drop) {
    return new Definition.Drop(
        ObjectType.MATERIALIZED_VIEW,
        text.keyOf(drop.objectName()),
        drop.ifExists() != null,
        false);
  }

  @Override
  public Definition visitRefreshMaterialized(RefreshMaterializedContext refresh) {
    return new Definition.RefreshMaterializedView(text.keyOf(refresh.objectName()));
  }

  @Override
  public Definition visitViewLog(ViewLogContext log) {
    return new Definition.ViewLog(text.keyOf(log.objectName()));
  }

  private static RefreshClauses clauses(List<RefreshClauseContext> clauses) {
    List<RefreshOptionContext> options =
        clauses.stream().flatMap(clause -> clause.refreshOption().stream()).toList();
    List<Token> modes =
        Stream.concat(
                clauses.stream().flatMap(clause -> Stream.ofNullable(clause.moment)),
                options.stream().flatMap(option -> Stream.ofNullable(option.moment)))
            .toList();
    return new RefreshClauses(
        !options.isEmpty(),
        single(options, option -> option.method, "how to refresh")
            .map(RefreshPolicy.Method::valueOf)
            .orElse(null),
        single(modes, mode -> mode, "when to refresh")
            .map(word -> RefreshPolicy.Mode.valueOf(word.equals("STATEMENT") ? "COMMIT" : word))
            .orElse(null),
        single(clauses, clause -> clause.rewrite, "QUERY REWRITE")
            .map("ENABLE"::equals)
            .orElse(null));
  }

  /** The word that at most one of the clauses may have. */
  private static <C> Optional<String> single(
      List<C> clauses, Function<C, @Nullable Token> word, String subject) {
    List<Token> words =
        clauses.stream().flatMap(clause -> Stream.ofNullable(word.apply(clause))).toList();
    if (words.size() > 1) {
      throw SyntaxErrors.error(words.get(1), ErrorCode.SYNTAX, subject + " is given twice");
    }
    return words.stream().findFirst().map(Tokens::word);
  }
}
