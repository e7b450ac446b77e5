package dev.coppice.planner;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import dev.coppice.planner.bind.BoundQuery;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.view.ViewDependency;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Caches parsed statements and plans. A plan holds no data and resolves its partitions when it
 * runs. It is dropped when a definition changes, a materialized view goes stale, a table grows or
 * shrinks fourfold, statistics are gathered, or a file that it names changes.
 */
final class PlanCache {
  /** In bytes of heap, as estimated. What would take a quarter of it is not kept at all. */
  private static final long CAPACITY = 32 << 20;

  /** What even the shortest statement weighs, which keeps the entries to about a thousand. */
  private static final int MIN_WEIGHT = 32 << 10;

  /** A parse tree takes up to some 400 bytes for a token, and blanks and letters take little. */
  private static final int BYTES_PER_TOKEN = 400;

  private static final int BYTES_PER_CHARACTER = 6;
  private static final int BYTES_PER_PLAN_PART = 100;
  private static final int BYTES_PER_FILE_COLUMN = 300;

  private static final int GROWTH_FACTOR = 4;

  /** Among tables with fewer rows than this, size does not matter to a plan. */
  private static final long FEW_ROWS = 16;

  /** Everything that a plan depends on, but for the tables and views. */
  record Key(String sql, SessionContext session, @Nullable List<DataType> parameterTypes) {}

  /**
   * What a plan knew of a table. The version does not tell all: indexes and constraints may change
   * without it, and a transaction that is rolled back may leave it to another definition.
   */
  private record TableVersion(
      long id,
      long version,
      long gatheredStamp,
      List<Column> columns,
      List<Integer> partitionColumns,
      List<Index> indexes,
      List<Constraint> constraints) {
    static TableVersion of(Table table) {
      return new TableVersion(
          table.id(),
          table.definitionVersion(),
          table.gatheredStamp(),
          table.columns(),
          table.partitionColumns(),
          table.indexes(),
          table.constraints());
    }
  }

  /** The definition is absent where the name stood for a view or one of the system's tables. */
  private record Assumption(
      BoundQuery.Lookup lookup, Optional<TableVersion> definition, Optional<View> view, long rows) {
    static Assumption of(BoundQuery.Lookup lookup, Snapshot snapshot) {
      Optional<Table> table = snapshot.findTable(lookup.table());
      return new Assumption(
          lookup,
          table.map(TableVersion::of),
          snapshot.findView(lookup.table()),
          table.map(Table::rowCount).orElse(0L));
    }

    boolean holdsIn(Snapshot snapshot) {
      Optional<Table> table = snapshot.findTable(lookup.table());
      return table.map(TableVersion::of).equals(definition)
          && snapshot.findView(lookup.table()).equals(view)
          && table.map(found -> hasSimilarSize(found) && hasNamedPartition(found)).orElse(true);
    }

    private boolean hasSimilarSize(Table table) {
      long before = Math.max(rows, FEW_ROWS);
      long now = Math.max(table.rowCount(), FEW_ROWS);
      return Math.max(before, now) < GROWTH_FACTOR * Math.min(before, now);
    }

    private boolean hasNamedPartition(Table table) {
      PartitionRef ref = lookup.partition();
      return ref == null || ref.name() == null || table.map().has(ref.name());
    }
  }

  private static final class Entry {
    final PlannedQuery planned;
    final List<Assumption> assumptions;
    final List<ViewDependency> dependencies;
    final List<Generate> generators;
    final List<FileRows> files;

    /** Between commits every statement sees the same snapshot, which needs checking only once. */
    private volatile WeakReference<Snapshot> checked;

    Entry(
        PlannedQuery planned,
        Set<BoundQuery.Lookup> lookups,
        List<FileRows> files,
        Snapshot snapshot) {
      this.files = files;
      this.planned = planned;
      assumptions = mapList(lookups, lookup -> Assumption.of(lookup, snapshot));
      dependencies = ViewDependency.of(planned.names(), snapshot);
      generators = planned.plan().root().nodesOf(Generate.class);
      checked = new WeakReference<>(snapshot);
    }

    boolean isValidIn(Snapshot snapshot) {
      if (!checked.refersTo(snapshot)) {
        if (!allMatch(assumptions, assumption -> assumption.holdsIn(snapshot))
            || anyMatch(
                generators,
                each -> each.sequence() != null && snapshot.findSequence(each.sequence()).isEmpty())
            || !dependencies.equals(ViewDependency.of(planned.names(), snapshot))) {
          return false;
        }
        checked = new WeakReference<>(snapshot);
      }
      return true;
    }
  }

  private final Cache<Key, ParsedStatement> statements =
      newCache((text, statement) -> BYTES_PER_TOKEN * tokensIn(text.sql()) + weightOf(text.sql()));
  private final Cache<Key, Entry> plans =
      newCache(
          (key, entry) ->
              (long) BYTES_PER_PLAN_PART * entry.planned.size().parts()
                  + BYTES_PER_FILE_COLUMN * entry.files.stream().mapToLong(FileRows::size).sum()
                  + weightOf(key.sql()));

  /**
   * Values are soft, as a weight can be far too low, such as for a plan with a large folded text.
   */
  private static <K, V> Cache<K, V> newCache(ToLongBiFunction<K, V> bytes) {
    return CacheBuilder.newBuilder()
        .maximumWeight(CAPACITY)
        .softValues()
        .<K, V>weigher(
            (key, value) -> Math.max(MIN_WEIGHT, Ints.saturatedCast(bytes.applyAsLong(key, value))))
        .build();
  }

  private static long weightOf(String sql) {
    return (long) BYTES_PER_CHARACTER * sql.length();
  }

  /** Roughly: each word, number and sign. */
  private static long tokensIn(String sql) {
    long tokens = 0;
    boolean inWord = false;
    for (int at = 0; at < sql.length(); at++) {
      char next = sql.charAt(at);
      boolean isWord = next == '_' || Character.isLetterOrDigit(next);
      tokens += next <= ' ' || (isWord && inWord) ? 0 : 1;
      inWord = isWord;
    }
    return tokens;
  }

  ParsedStatement statementOf(String sql, SessionContext session, Supplier<ParsedStatement> parse) {
    Key text = new Key(sql, session, null);
    ParsedStatement statement = statements.getIfPresent(text);
    if (statement == null) {
      statement = parse.get();
      statements.put(text, statement);
    }
    return statement;
  }

  Optional<PlannedQuery> findPlan(Key key, Snapshot snapshot, FileCatalog files) {
    return Optional.ofNullable(plans.getIfPresent(key))
        .filter(entry -> entry.isValidIn(snapshot) && allMatch(entry.files, files::isCurrent))
        .map(entry -> entry.planned);
  }

  void putPlan(
      Key key,
      PlannedQuery planned,
      Set<BoundQuery.Lookup> lookups,
      List<FileRows> files,
      Snapshot snapshot) {
    plans.put(key, new Entry(planned, lookups, files, snapshot));
  }
}
