package dev.coppice.planner.bind;

import com.google.common.collect.Sets;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a name among the user's tables, then among the system's.
 *
 * @param lookups gains every name that is asked for, as a cached plan depends on the answers
 * @param shown by table, the only columns to show; a table that is not here shows all
 * @param readsStoredRows false within a materialized view, whose plan must not depend on what is
 *     fresh
 * @param storesNumbers whether the statement stores values in a NUMBER column
 */
record SnapshotCatalog(
    Snapshot snapshot,
    SystemTables systemTables,
    FileCatalog files,
    TypeChecker typing,
    PartitionBoundBinder bounds,
    Set<BoundQuery.Lookup> lookups,
    Map<String, List<String>> shown,
    boolean readsStoredRows,
    boolean storesNumbers)
    implements NameResolver {
  private static final String SERIES = "GENERATE_SERIES";
  private static final TableSource DUAL =
      new TableSource(
          List.of(new Column("DUMMY", DataType.varchar(1), true)),
          outputs ->
              new ValueRows(outputs, List.of(List.of(new Literal("X", DataType.varchar(1))))));

  Table userTable(String name) {
    lookups.add(new BoundQuery.Lookup(name, null));
    return snapshot.findTable(name).orElseThrow(() -> missing(name));
  }

  /** What a PARTITION clause means, if there is one. It throws unless the table has that place. */
  @Nullable PartitionRef partitionOf(Table table, @Nullable PartitionName partition) {
    if (partition == null) {
      return null;
    }
    PartitionRef ref = bounds.resolve(partition, table);
    table.leavesOf(ref);
    lookups.add(new BoundQuery.Lookup(table.name(), ref));
    return ref;
  }

  @Override
  public Optional<View> view(String name) {
    lookups.add(new BoundQuery.Lookup(name, null));
    return snapshot.findView(name);
  }

  @Override
  public NameResolver asSeenBy(View view) {
    boolean isPlain = snapshot.materialized().find(view.name()).isEmpty();
    return asSeenBy(view, readsStoredRows && isPlain);
  }

  SnapshotCatalog asSeenBy(View view, boolean withStoredRows) {
    return new SnapshotCatalog(
        snapshot,
        systemTables,
        files,
        typing,
        bounds,
        lookups,
        view.tableColumns(),
        withStoredRows,
        storesNumbers);
  }

  @Override
  public Optional<TableSource> storedRows(View view) {
    ViewLayout layout =
        snapshot.materialized().find(view.name()).map(MaterializedView::layout).orElse(null);
    if (layout == null
        || !readsStoredRows
        || layout.fact() != null
        || // Stored quotients have fewer digits than a NUMBER column is to get.
        (storesNumbers
            && layout.columns().stream()
                .map(Column::type)
                .anyMatch(type -> type.kind() == TypeKind.NUMBER && !type.isFloating()))
        // The rewrite decides whether an earlier release's rows still serve.
        || layout.revision() != ViewLayout.REVISION
        || !snapshot.viewFreshnessOf(view.name()).isFresh()) {
      return Optional.empty();
    }
    ViewSplit whole = ViewSplit.ofWhole(view.name(), true);
    return Optional.of(
        new TableSource(layout.columns(), outputs -> Scan.ofView(whole, null, outputs)));
  }

  @Override
  public String sequence(String name) {
    return snapshot.sequence(name).name();
  }

  private CoppiceException missing(String name) {
    if (snapshot.findView(name).isPresent()) {
      return new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "%s is a %s, and can only be read whole; name its table instead"
              .formatted(name, snapshot.kindOf(name).orElseThrow()));
    } else if (systemTable(name).isPresent()) {
      return new CoppiceException(
          ErrorCode.NOT_PERMITTED, name + " belongs to the system, and can only be read whole");
    }
    Set<String> own = Sets.union(snapshot.tables().keySet(), snapshot.views().keySet());
    String advice = NameSuggestions.suggestion(name, Sets.union(own, systemTables.viewNames()));
    return new CoppiceException(ErrorCode.NO_SUCH_TABLE, "there is no table " + name + advice);
  }

  @Override
  public TableSource table(String name, @Nullable PartitionName partition, String alias) {
    if (partition == null && snapshot.findTable(name).isEmpty()) {
      lookups.add(new BoundQuery.Lookup(name, null));
      return systemTable(name).orElseThrow(() -> missing(name));
    }
    Table table = userTable(name);
    PartitionRef ref = partitionOf(table, partition);
    List<Column> columns = table.columns();
    List<String> only = shown.get(name);
    ScanSource source = ScanSource.ofTable(name, alias, ref);
    if (only == null) {
      return new TableSource(columns, outputs -> Scan.full(source, outputs, at -> at));
    }
    List<Column> visible = columns.stream().filter(each -> only.contains(each.name())).toList();
    return new TableSource(
        visible, outputs -> Scan.full(source, outputs, at -> columns.indexOf(visible.get(at))));
  }

  /** Every schema has the system's tables. */
  private Optional<TableSource> systemTable(String key) {
    String name = QualifiedNames.nameOf(key);
    return name.equals("DUAL")
        ? Optional.of(DUAL)
        : systemTables.view(name).map(columns -> systemScan(name, List.of(), columns));
  }

  private static TableSource systemScan(
      String name, List<Expression> arguments, List<Column> columns) {
    return new TableSource(columns, outputs -> new SystemScan(name, arguments, outputs));
  }

  @Override
  public TableSource function(String name, List<Expression> arguments, String alias) {
    if (name.equals(SERIES)) {
      return series(arguments, alias);
    }
    return systemTables
        .function(name)
        .map(columns -> systemScan(name, arguments, columns))
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.NO_SUCH_FUNCTION, "there is no table function " + name));
  }

  @Override
  public TableSource file(FileReference file, String alias) {
    FileRows rows = files.find(file);
    List<Integer> positions = IntStream.range(0, rows.columns().size()).boxed().toList();
    return new TableSource(
        rows.columns(), outputs -> FileScan.full(rows, alias, outputs, positions));
  }

  private TableSource series(List<Expression> arguments, String alias) {
    if (arguments.size() != 2 && arguments.size() != 3) {
      throw new CoppiceException(
          ErrorCode.TYPE_MISMATCH,
          SERIES + " takes a first number, a last number and perhaps a step");
    }
    List<Expression> numbers =
        arguments.stream()
            .map(each -> typing.wholeNumber(each, "an argument of " + SERIES))
            .toList();
    Expression step = numbers.size() == 3 ? numbers.get(2) : Literal.bigint(1);
    return new TableSource(
        List.of(new Column(alias, DataType.BIGINT, true)),
        outputs -> new Series(outputs.get(0), numbers.get(0), numbers.get(1), step));
  }
}
