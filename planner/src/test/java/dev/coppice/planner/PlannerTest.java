package dev.coppice.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import dev.coppice.planner.bind.SampleSchema;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
  private static final SessionContext SESSION = SessionContext.defaults();
  private static final String QUERY = "SELECT k FROM f PARTITION (p1) WHERE k > ?";

  private final Planner planner = new Planner(SampleSchema.FUNCTIONS, SampleSchema.SYSTEM);

  private PlannedQuery plan(String sql, Snapshot snapshot, DataType... types) {
    return planner.plan(
        (Statement.RowSource) planner.parse(sql, SESSION).statement(),
        snapshot,
        SESSION,
        List.of(types),
        FileCatalog.NONE);
  }

  private static Snapshot facts(long id, long version, String firstPartition) {
    Table table = SampleSchema.FACTS;
    List<Partition> partitions =
        List.of(
            new Partition(1, firstPartition, PartitionBound.below(10L), 1, List.of()),
            table.partitions().get(1));
    return SampleSchema.snapshot(
        new Table(
            TableDefinition.of(id, "F", table.columns())
                .withVersion(version)
                .withPartitioning(table.partitioning()),
            partitions));
  }

  @Test
  void reusesTheStatementAndItsPlanInALaterSnapshot() {
    assertThat(planner.parse(QUERY, SESSION)).isSameAs(planner.parse(QUERY, SESSION));
    assertThat(plan(QUERY, facts(1, 1, "P1"), DataType.INTEGER))
        .isSameAs(plan(QUERY, facts(1, 1, "P1"), DataType.INTEGER));
  }

  @Test
  void keepsTheTraceUpToAPassThatFails() {
    FunctionLibrary faulty =
        Reflection.newProxy(
            FunctionLibrary.class,
            (proxy, method, arguments) -> {
              if (method.getName().equals("fold")) {
                throw new IllegalStateException("a faulty kernel");
              }
              return method.invoke(SampleSchema.FUNCTIONS, arguments);
            });
    Statement.RowSource query =
        (Statement.RowSource) planner.parse("SELECT k FROM f WHERE k > 1 + 1", SESSION).statement();
    assertThat(
            new Planner(faulty, SampleSchema.SYSTEM)
                .tracePasses(query, facts(1, 1, "P1"), SESSION, List.of(), FileCatalog.NONE))
        .startsWith("== Binder")
        .endsWith("== the next pass failed: java.lang.IllegalStateException: a faulty kernel");
  }

  @Test
  void plansAgainForOtherTypesOrOptions() {
    PlannedQuery first = plan(QUERY, SampleSchema.SNAPSHOT, DataType.INTEGER);
    PlanOptions unpruned =
        new PlanOptions(
            false,
            PlanOptions.StarMode.OFF,
            Set.of(),
            OptionalInt.empty(),
            PlanOptions.EarlyAggregation.ESTIMATED,
            true,
            PlanOptions.FusionMode.ADAPTIVE);
    Statement.Select select = (Statement.Select) planner.parse(QUERY, SESSION).statement();

    assertThat(plan(QUERY, SampleSchema.SNAPSHOT, DataType.DOUBLE)).isNotSameAs(first);
    assertThat(
            planner.plan(
                select,
                SampleSchema.SNAPSHOT,
                SessionContext.of("MAIN", unpruned),
                List.of(DataType.INTEGER),
                FileCatalog.NONE))
        .isNotSameAs(first);
  }

  @Test
  void plansAgainForAnotherUserOrZone() {
    Statement.Select select = (Statement.Select) planner.parse("SELECT 1", SESSION).statement();
    Function<SessionContext, PlannedQuery> planIn =
        session ->
            planner.plan(select, SampleSchema.SNAPSHOT, session, List.of(), FileCatalog.NONE);
    BiFunction<String, String, SessionContext> as =
        (user, zone) ->
            new SessionContext(user, "MAIN", ZoneId.of(zone), SESSION.dialect(), SESSION.options());

    assertThat(planIn.apply(as.apply("A", "UTC")))
        .isSameAs(planIn.apply(as.apply("A", "UTC")))
        .isNotSameAs(planIn.apply(as.apply("B", "UTC")))
        .isNotSameAs(planIn.apply(as.apply("A", "Asia/Tokyo")));
  }

  @Test
  void plansAgainWhenTheDefinitionChanges() {
    PlannedQuery first = plan(QUERY, facts(1, 1, "P1"), DataType.INTEGER);
    PlannedQuery altered = plan(QUERY, facts(1, 2, "P1"), DataType.INTEGER);

    assertThat(altered).isNotSameAs(first);
    assertThat(plan(QUERY, facts(7, 2, "P1"), DataType.INTEGER)).isNotSameAs(altered);
    assertThatThrownBy(() -> plan(QUERY, facts(7, 2, "P0"), DataType.INTEGER))
        .hasMessageContaining("no partition P1");
  }

  private static Snapshot withRows(int rows) {
    Segment segment = new Segment(new DataFile("rows", 1, 1), rows, List.of());
    List<Partition> whole =
        List.of(new Partition(1, "T", PartitionBound.MAXVALUE, 1, List.of(segment)));
    return SampleSchema.snapshot(
        new Table(TableDefinition.of(1, "T", SampleSchema.FACTS.columns()).withVersion(1), whole));
  }

  @Test
  void plansAgainWhenTheRowCountShiftsWidely() {
    String sql = "INSERT INTO t (k) VALUES (1)";
    PlannedQuery first = plan(sql, withRows(1000));

    assertThat(plan(sql, withRows(3000))).isSameAs(first);
    assertThat(plan(sql, withRows(5000))).isNotSameAs(first);
  }

  @Test
  void aNewTableHidesTheSystemsView() {
    String sql = "SELECT * FROM user_tables";
    Snapshot hiding =
        SampleSchema.snapshot(
            SampleSchema.table(9, "USER_TABLES", SampleSchema.column("MINE", DataType.TEXT)));

    assertThat(plan(sql, SampleSchema.SNAPSHOT).plan().columns().get(0).name())
        .isEqualTo("TABLE_NAME");
    assertThat(plan(sql, hiding).plan().columns().get(0).name()).isEqualTo("MINE");
  }

  @Test
  void forgetsOldStatements() {
    ParsedStatement first = planner.parse("SELECT 0", SESSION);
    IntStream.range(1, 5000).forEach(each -> planner.parse("SELECT " + each, SESSION));

    assertThat(planner.parse("SELECT 0", SESSION)).isNotSameAs(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"- ", "NOT ", "1 + ", "CASE WHEN TRUE THEN "})
  void refusesWhatNestsTooDeeply(String level) {
    assertThatThrownBy(() -> plan("SELECT " + level.repeat(50_000) + "1", SampleSchema.SNAPSHOT))
        .isInstanceOf(CoppiceException.class)
        .hasMessageContaining("nests");
  }

  private Object bound(String text, DataType keyType) {
    String sql = "ALTER TABLE f ADD PARTITION p VALUES LESS THAN (" + text + ")";
    Definition.AlterTable alter = (Definition.AlterTable) planner.parse(sql, SESSION).statement();
    PartitionBound bound =
        planner.boundOf(
            "P",
            ((PartitionMaintenance.AddPartition) alter.alterations().get(0)).partition().bound(),
            List.of(new Column("K", keyType, true)),
            PartitionScheme.of(PartitionMethod.RANGE, List.of(0)));
    return ((PartitionBound.Below) bound).limit().stream().findFirst().orElse(null);
  }

  @Test
  void evaluatesABoundAtTheKeysType() {
    assertThat(bound("10.0", DataType.INTEGER)).isEqualTo(10L);
    assertThat(bound("'2020-02-01'", DataType.DATE)).isEqualTo(LocalDate.of(2020, 2, 1));
    assertThat(bound("MAXVALUE", DataType.DATE)).isNull();
  }

  @Test
  void refusesABoundThatTheKeyCannotHold() {
    assertThatThrownBy(() -> bound("10.5", DataType.INTEGER))
        .hasMessageContaining("cannot hold 10.5 exactly");
    assertThatThrownBy(() -> bound("'2020-02-01 12:00'", DataType.DATE))
        .hasMessageContaining("exactly");
    assertThatThrownBy(() -> bound("SYSDATE", DataType.DATE))
        .hasMessageContaining("must be a constant");
    assertThatThrownBy(() -> bound("NULL", DataType.DATE)).hasMessageContaining("it is NULL");
  }
}
