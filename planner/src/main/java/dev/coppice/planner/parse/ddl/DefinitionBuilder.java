package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser.AlterMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AlterTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CommentOnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateIndexContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateSchemaContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateSequenceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateViewContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.IfNotExistsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamesContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OrReplaceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitioningContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RebuildIndexContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RefreshClauseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RefreshMaterializedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RefreshOptionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RenameObjectContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TruncateTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ViewLogContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.Definition.ObjectType;
import dev.coppice.planner.statement.RefreshClauses;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a definition into its record. */
public final class DefinitionBuilder extends CoppiceBaseVisitor<Definition> {
  private final StatementText text;

  public DefinitionBuilder(StatementText text) {
    this.text = text;
  }

  @Override
  public Definition visitCreateTable(CreateTableContext create) {
    String table = text.keyOf(create.objectName());
    TableElementBuilder elements = new TableElementBuilder(text, table);
    PartitioningContext partitioning = create.partitioning();
    return new Definition.CreateTable(
        table,
        ifPresent(create.orReplace(), create.ifNotExists()),
        elements.columns(create.tableElement()),
        elements.constraints(create.tableElement()),
        partitioning == null ? null : new PartitionBuilder(text).partitioning(partitioning),
        create.clustering() == null ? null : new ClusteringBuilder(text).of(create.clustering()),
        create.query() == null ? null : new Statement.Select(new ParsedQuery(text, create.query())),
        create.model() == null ? null : text.keyOf(create.model().objectName()));
  }

  private static Definition.IfPresent ifPresent(
      @Nullable OrReplaceContext replace, @Nullable IfNotExistsContext keep) {
    if (replace == null) {
      return keep == null ? Definition.IfPresent.FAIL : Definition.IfPresent.KEEP;
    } else if (keep != null) {
      throw SyntaxErrors.error(
          keep.getStart(),
          ErrorCode.SYNTAX,
          "OR REPLACE and IF NOT EXISTS contradict each other; keep one");
    }
    return Definition.IfPresent.REPLACE;
  }

  @Override
  public Definition visitAlterTable(AlterTableContext alter) {
    String table = text.keyOf(alter.objectName());
    AlterationBuilder builder = new AlterationBuilder(text, table);
    return new Definition.AlterTable(
        table,
        alter.ifExists() != null,
        alter.alteration().stream()
            .<Alteration>flatMap(each -> builder.visit(each).stream())
            .toList());
  }

  @Override
  public Definition visitRenameObject(RenameObjectContext rename) {
    String object = text.keyOf(rename.old);
    return new Definition.Rename(object, text.keyBeside(object, rename.renamed));
  }

  @Override
  public Definition visitTruncateTable(TruncateTableContext truncate) {
    return new Definition.Truncate(
        text.keyOf(truncate.objectName()), truncate.ifExists() != null, truncate.cascading != null);
  }

  @Override
  public Definition visitDrop(DropContext drop) {
    ObjectType type = ObjectType.valueOf(drop.getChild(1).getText().toUpperCase(Locale.ROOT));
    return new Definition.Drop(
        type,
        type == ObjectType.SCHEMA ? Tokens.name(drop.name()) : text.keyOf(drop.objectName()),
        drop.ifExists() != null,
        type != ObjectType.VIEW && AlterationBuilder.cascades(drop.cascade()));
  }

  @Override
  public Definition visitCreateIndex(CreateIndexContext create) {
    String table = text.keyOf(create.target);
    return new Definition.CreateIndex(
        text.keyBeside(table, create.index),
        create.ifNotExists() != null,
        create.unique != null,
        table,
        create.indexColumn().stream().map(each -> Tokens.name(each.name())).toList());
  }

  @Override
  public Definition visitRebuildIndex(RebuildIndexContext rebuild) {
    return new Definition.RebuildIndex(
        text.keyOf(rebuild.objectName()),
        rebuild.partitionRef() == null
            ? null
            : new PartitionBuilder(text).name(rebuild.partitionRef()));
  }

  @Override
  public Definition visitCreateView(CreateViewContext create) {
    String view = text.keyOf(create.objectName());
    Definition.IfPresent ifPresent = ifPresent(create.orReplace(), create.ifNotExists());
    return view(view, ifPresent, create.force != null, create.names(), create.query());
  }

  private Definition.CreateView view(
      String key,
      Definition.IfPresent ifPresent,
      boolean force,
      @Nullable NamesContext columns,
      QueryContext query) {
    Statement.Select select = new Statement.Select(new ParsedQuery(text.inSchemaOf(key), query));
    return new Definition.CreateView(
        key, ifPresent, force, Tokens.names(columns), select, text.storedText(query));
  }

  @Override
  public Definition visitCreateSequence(CreateSequenceContext create) {
    return new Definition.CreateSequence(
        text.keyOf(create.objectName()),
        create.ifNotExists() != null,
        SequenceBuilder.read(create.sequenceOption(), create.objectName().getStart()));
  }

  @Override
  public Definition visitCreateSchema(CreateSchemaContext create) {
    return new Definition.CreateSchema(Tokens.name(create.name()), create.ifNotExists() != null);
  }

  @Override
  public Definition visitCommentOn(CommentOnContext comment) {
    String given = comment.STRING() == null ? "" : Tokens.string(comment.STRING());
    return new Definition.Comment(
        text.keyOf(comment.objectName()),
        Tokens.nameOrNull(comment.name()),
        given.isEmpty() ? null : given);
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
    Definition.IfPresent ifPresent = ifPresent(create.orReplace(), create.ifNotExists());
    return new Definition.CreateMaterializedView(
        view(view, ifPresent, false, create.names(), create.query()),
        create.partitioning().stream().flatMap(DefinitionBuilder::keyColumns).distinct().toList(),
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
