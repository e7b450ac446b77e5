package dev.coppice.engine.command;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.cluster.ClusterSort;
import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.expression.Bindings;
import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.file.copy.FileFinder;
import dev.coppice.engine.operator.SystemRows;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.schedule.Progress;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.planner.Planner;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.write.IndexBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a command runs with.
 *
 * @param binds the values of the parameters; null if an EXPLAIN leaves some unbound
 */
public record CommandContext(
    Transaction transaction,
    Planner planner,
    SessionContext session,
    StatementControl control,
    FileAccess fileAccess,
    Dictionary dictionary,
    @Nullable List<Literal> binds,
    List<String> warnings) {

  /** The same, for one entry of a batch. */
  public CommandContext withBinds(List<Literal> values) {
    return new CommandContext(
        transaction, planner, session, control, fileAccess, dictionary, values, warnings);
  }

  public void apply(Change change) {
    transaction.apply(change);
  }

  public DataFiles dataFiles() {
    return transaction.files();
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  public FileCatalog files() {
    return new FileFinder(fileAccess, session.zone(), control);
  }

  public Snapshot snapshot() {
    return transaction.snapshot();
  }

  public Table table(String name) {
    return snapshot().table(name);
  }

  /** The dictionary views as they are now. */
  public SystemRows systemRows() {
    return dictionary.rowsAt(session, transaction, files(), control);
  }

  public PooledWriteResources newWriteResources() {
    return new PooledWriteResources(control, transaction.files());
  }

  /** What sorts a table's rows, if it has a clustering that is wanted. */
  public Optional<ClusterSort> clusterSort(Table table, Predicate<Clustering> isWanted) {
    control.sendWarningsTo(this::warn);
    return ClusterSort.of(table, isWanted, snapshot(), planner, dataFiles(), control);
  }

  public MemoryAccount newMemoryAccount() {
    return new MemoryAccount(control.memory(), dataFiles()::newScratchFile);
  }

  public QueryPlan plan(Statement.RowSource source) {
    return plan(source, typesOf(binds));
  }

  /**
   * With no types, the parameters get those that their context suggests. The plan's PARALLEL hint
   * then binds all the statement's work.
   */
  public QueryPlan plan(Statement.RowSource source, @Nullable List<DataType> parameterTypes) {
    QueryPlan plan = planner.plan(source, snapshot(), session, parameterTypes, files()).plan();
    control.limitThreads(plan.maxThreads());
    return plan;
  }

  public static @Nullable List<DataType> typesOf(@Nullable List<Literal> binds) {
    return binds == null ? null : binds.stream().map(Literal::type).toList();
  }

  /** Each call reads the clock anew. */
  public Bindings bindings() {
    List<@Nullable Object> values = new ArrayList<>();
    requireNonNull(binds).forEach(bind -> values.add(bind.value()));
    return new Bindings(values, session.now(), session, snapshot());
  }

  /** What a statement's PARTITION clause means, if it has one. */
  public @Nullable PartitionRef partitionOf(Table table, @Nullable PartitionName partition) {
    return partition == null ? null : planner.resolve(partition, table);
  }

  /** The segments with exactly the index files that the table's indexes need. */
  public List<Segment> indexedFor(Table table, List<Segment> segments) {
    Progress progress = control.progress();
    progress.expect(segments.stream().mapToLong(Segment::rowCount).sum());
    try (PooledWriteResources resources = newWriteResources()) {
      return IndexBuilder.withIndexes(
          segments, table.indexedColumns(), transaction.files(), resources, progress::advance);
    }
  }
}
