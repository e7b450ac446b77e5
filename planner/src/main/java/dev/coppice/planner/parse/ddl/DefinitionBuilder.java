package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser.AlterTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CommentOnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateIndexContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateSchemaContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateSequenceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CreateViewContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropIndexContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropSchemaContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropSequenceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropViewContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.IfNotExistsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OrReplaceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitioningContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RebuildIndexContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RenameObjectContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TruncateTableContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.Definition.ObjectType;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.error.ErrorCode;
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
        create.query() == null ? null : new Statement.Select(new ParsedQuery(text, create.query())),
        create.model() == null ? null : text.keyOf(create.model().objectName()));
  }

  static Definition.IfPresent ifPresent(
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
  public Definition visitDropTable(DropTableContext drop) {
    return new Definition.Drop(
        ObjectType.TABLE,
        text.keyOf(drop.objectName()),
        drop.ifExists() != null,
        AlterationBuilder.cascades(drop.cascade()));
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
  public Definition visitDropIndex(DropIndexContext drop) {
    return new Definition.Drop(
        ObjectType.INDEX, text.keyOf(drop.objectName()), drop.ifExists() != null, false);
  }

  @Override
  public Definition visitCreateView(CreateViewContext create) {
    String view = text.keyOf(create.objectName());
    return new Definition.CreateView(
        view,
        ifPresent(create.orReplace(), create.ifNotExists()),
        create.force != null,
        Tokens.names(create.names()),
        new Statement.Select(new ParsedQuery(text.inSchemaOf(view), create.query())),
        text.storedText(create.query()));
  }

  @Override
  public Definition visitDropView(DropViewContext drop) {
    return new Definition.Drop(
        ObjectType.VIEW, text.keyOf(drop.objectName()), drop.ifExists() != null, false);
  }

  @Override
  public Definition visitCreateSequence(CreateSequenceContext create) {
    return new Definition.CreateSequence(
        text.keyOf(create.objectName()),
        create.ifNotExists() != null,
        SequenceBuilder.read(create.sequenceOption(), create.objectName().getStart()));
  }

  @Override
  public Definition visitDropSequence(DropSequenceContext drop) {
    return new Definition.Drop(
        ObjectType.SEQUENCE, text.keyOf(drop.objectName()), drop.ifExists() != null, false);
  }

  @Override
  public Definition visitCreateSchema(CreateSchemaContext create) {
    return new Definition.CreateSchema(Tokens.name(create.name()), create.ifNotExists() != null);
  }

  @Override
  public Definition visitDropSchema(DropSchemaContext drop) {
    return new Definition.Drop(
        ObjectType.SCHEMA,
        Tokens.name(drop.name()),
        drop.ifExists() != null,
        AlterationBuilder.cascades(drop.cascade()));
  }

  @Override
  public Definition visitCommentOn(CommentOnContext comment) {
    String given = comment.STRING() == null ? "" : Tokens.string(comment.STRING());
    return new Definition.Comment(
        text.keyOf(comment.objectName()),
        Tokens.nameOrNull(comment.name()),
        given.isEmpty() ? null : given);
  }
}
