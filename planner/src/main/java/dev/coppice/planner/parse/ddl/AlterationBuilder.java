package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser.AddClusteringContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AddElementsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AddPartitionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AddSubpartitionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.AlterColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CascadeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ConstraintNameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropClusteringContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropColumnsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropConstraintContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DropPartitionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MaintainContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ModifyClusteringContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ModifyColumnsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ModifyConstraintContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NoAlterationContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RenameColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RenameTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SetIntervalContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SwitchConstraintContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.parse.grammar.TypeNames;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.ClusteringDefinition;
import dev.coppice.planner.statement.ColumnDefinition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.statement.PartitionName;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns each clause of ALTER TABLE into its steps. */
final class AlterationBuilder extends CoppiceBaseVisitor<List<? extends Alteration>> {
  private final StatementText text;
  private final String table;
  private final TableElementBuilder elements;
  private final PartitionBuilder partitions;

  AlterationBuilder(StatementText text, String table) {
    this.text = text;
    this.table = table;
    elements = new TableElementBuilder(text, table);
    partitions = new PartitionBuilder(text);
  }

  static boolean cascades(@Nullable CascadeContext cascade) {
    return cascade != null && cascade.cascading != null;
  }

  @Override
  public List<? extends Alteration> visitAddPartitions(AddPartitionsContext add) {
    return add.partition().stream()
        .map(each -> new PartitionMaintenance.AddPartition(partitions.partition(each), null))
        .toList();
  }

  @Override
  public List<? extends Alteration> visitAddSubpartitions(AddSubpartitionsContext add) {
    PartitionName into = partitions.name(false, add.name(), add.partitionFor());
    return add.subpartition().stream()
        .map(each -> new PartitionMaintenance.AddPartition(partitions.subpartition(each), into))
        .toList();
  }

  @Override
  public List<Alteration> visitSetInterval(SetIntervalContext set) {
    return List.of(
        new PartitionMaintenance.SetInterval(
            set.expression() == null ? null : new ParsedQuery(text, set.expression())));
  }

  @Override
  public List<? extends Alteration> visitDropPartitions(DropPartitionsContext drop) {
    boolean sub = drop.sub != null;
    return Stream.concat(
            drop.name().stream().map(name -> partitions.name(sub, name, null)),
            drop.partitionFor().stream().map(key -> partitions.name(sub, null, key)))
        .map(PartitionMaintenance.DropPartition::new)
        .toList();
  }

  @Override
  public List<Alteration> visitMaintain(MaintainContext maintain) {
    return List.of(new MaintenanceBuilder(partitions).visit(maintain.maintenance()));
  }

  @Override
  public List<Alteration> visitAddClustering(AddClusteringContext add) {
    return List.of(new Alteration.Cluster(true, new ClusteringBuilder(text).of(add.clustering())));
  }

  @Override
  public List<Alteration> visitModifyClustering(ModifyClusteringContext modify) {
    ClusteringDefinition given =
        new ClusteringBuilder(text)
            .of(modify.clusteringJoins(), modify.clusteringOrder(), modify.clusteringOption());
    return List.of(new Alteration.Cluster(false, given));
  }

  @Override
  public List<Alteration> visitDropClustering(DropClusteringContext drop) {
    return List.of(new Alteration.Cluster(false, null));
  }

  @Override
  public List<Alteration> visitAddElements(AddElementsContext add) {
    return Stream.<Alteration>concat(
            elements.columns(add.tableElement()).stream()
                .map(column -> new Alteration.AddColumn(column, add.ifNotExists() != null)),
            Stream.of(new Alteration.AddConstraints(elements.constraints(add.tableElement()))))
        .toList();
  }

  @Override
  public List<Alteration> visitDropConstraint(DropConstraintContext drop) {
    return List.of(
        new Alteration.DropConstraint(
            nameOf(drop.constraintName()),
            drop.constraintName().ifExists() != null,
            cascades(drop.cascade())));
  }

  @Override
  public List<Alteration> visitSwitchConstraint(SwitchConstraintContext change) {
    return List.of(
        new Alteration.SwitchConstraint(
            nameOf(change.constraintName()), change.disable == null, cascades(change.cascade())));
  }

  @Override
  public List<Alteration> visitModifyConstraint(ModifyConstraintContext change) {
    return List.of(
        new Alteration.SwitchConstraint(
            nameOf(change.constraintName()),
            TableElementBuilder.enforced(change.constraintState()).orElse(null),
            cascades(change.cascade())));
  }

  private static Alteration.ConstraintName nameOf(ConstraintNameContext constraint) {
    return new Alteration.ConstraintName(
        Tokens.nameOrNull(constraint.name()), Tokens.names(constraint.names()));
  }

  @Override
  public List<Alteration> visitDropColumns(DropColumnsContext drop) {
    List<String> columns =
        drop.name() == null ? Tokens.names(drop.names()) : List.of(Tokens.name(drop.name()));
    return List.of(
        new Alteration.DropColumns(columns, drop.ifExists() != null, cascades(drop.cascade())));
  }

  @Override
  public List<Alteration> visitRenameTable(RenameTableContext rename) {
    return List.of(new Alteration.RenameTable(text.keyBeside(table, rename.objectName())));
  }

  @Override
  public List<Alteration> visitRenameColumn(RenameColumnContext rename) {
    return List.of(
        new Alteration.RenameColumn(Tokens.name(rename.old), Tokens.name(rename.renamed)));
  }

  @Override
  public List<? extends Alteration> visitModifyColumns(ModifyColumnsContext modify) {
    return modify.column().stream()
        .map(elements::column)
        .map(Alteration.ModifyColumn::new)
        .toList();
  }

  @Override
  public List<Alteration> visitAlterColumn(AlterColumnContext alter) {
    String defaultValue = alter.expression() == null ? null : text.storedText(alter.expression());
    return List.of(
        new Alteration.ModifyColumn(
            new ColumnDefinition(
                Tokens.name(alter.name()),
                alter.dataType() == null ? null : TypeNames.resolve(alter.dataType()),
                alter.notNull == null ? null : Boolean.valueOf(alter.set == null),
                alter.noDefault == null ? defaultValue : "NULL",
                null,
                List.of())));
  }

  @Override
  public List<Alteration> visitNoAlteration(NoAlterationContext physical) {
    return List.of();
  }
}
