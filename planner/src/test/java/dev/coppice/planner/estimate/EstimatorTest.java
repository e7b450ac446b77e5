package dev.coppice.planner.estimate;

import static dev.coppice.planner.fixture.Sql.bind;
import static dev.coppice.planner.fixture.Sql.column;
import static dev.coppice.planner.fixture.Sql.cross;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.first;
import static dev.coppice.planner.fixture.Sql.join;
import static dev.coppice.planner.fixture.Sql.less;
import static dev.coppice.planner.fixture.Sql.max;
import static dev.coppice.planner.fixture.Sql.union;
import static dev.coppice.planner.fixture.Sql.value;
import static dev.coppice.planner.fixture.Sql.variable;
import static dev.coppice.planner.fixture.Sql.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.fixture.Warehouse;
import dev.coppice.planner.optimize.predicate.ExtractJoinKeys;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;

/** F has 10,000 rows, with 50 values of K and 100 of SHOP. DAYS has one row for each K. */
class EstimatorTest {
  private final Warehouse warehouse = Warehouse.withFacts(10_000);
  private final Scan facts = warehouse.scan("F");
  private final Scan days = warehouse.scan("DAYS");
  private final Variable key = column(facts, "K");
  private final Variable shop = column(facts, "SHOP");
  private final Plan tenDays = where(days, less(column(days, "K"), 10));

  @Test
  void aFilterKeepsItsFractionOfAScan() {
    assertRows(facts, 10_000);
    assertRows(where(facts, equal(shop, 7)), 100);
    assertRows(tenDays, 10);
  }

  @Test
  void noEstimateIsBelowOneRow() {
    assertRows(where(facts, equal(shop, 500)), 1);
  }

  @Test
  void aNamedPartitionHasOnlyItsOwnRows() {
    assertRows(partition("P5"), 10_000);
    assertRows(partition("P1"), 1);
  }

  @Test
  void aJoinKeepsTheFractionOfTheFactsThatItsDimensionKeeps() {
    assertRows(cross(facts, days), 500_000);
    assertRows(onKey(JoinKind.INNER, days), 10_000);
    assertRows(onKey(JoinKind.INNER, tenDays), 2000);
    assertRows(onKey(JoinKind.LEFT_SEMI, tenDays), 2000);
    assertRows(onKey(JoinKind.RIGHT_SEMI, tenDays), 10);
  }

  @Test
  void outerAndAntiJoinsCountTheRowsWithNoMatch() {
    assertRows(onKey(JoinKind.LEFT, tenDays), 10_000);
    assertRows(onKey(JoinKind.RIGHT, tenDays), 2000);
    assertRows(onKey(JoinKind.LEFT_ANTI, tenDays), 8000);
    assertRows(onKey(JoinKind.MARK_EXISTS, tenDays), 10_000);
  }

  @Test
  void anAntiJoinIsTakenToLeaveATenthAtLeast() {
    assertRows(onKey(JoinKind.LEFT_ANTI, days), 1000);
  }

  @Test
  void aRuntimeFilterThinsTheScanAndIsNotCountedAgainAtTheJoin() {
    Plan root =
        warehouse
            .optimize(join(JoinKind.INNER, facts, tenDays, equal(key, column(days, "K"))))
            .root();
    Estimator estimator = new Estimator(warehouse.snapshot());

    assertThat(estimator.of(root).rows()).isCloseTo(2000, withinPercentage(2));
    assertThat(root.nodesOf(Scan.class))
        .filteredOn(scan -> scan.table().equals("F"))
        .singleElement()
        .satisfies(
            scan -> assertThat(estimator.of(scan).rows()).isCloseTo(2000, withinPercentage(2)));
  }

  @Test
  void groupsAreTheCombinationsOfTheKeysUpToTheRows() {
    Variable v = column(facts, "V");

    assertRows(max(facts, v), 1);
    assertRows(max(facts, v, key), 50);
    assertRows(max(facts, v, key, shop), 5000);
    assertRows(max(facts, v, key, shop, v), 10_000);
    assertRows(max(onKey(JoinKind.INNER, tenDays), v, key), 10);
  }

  @Test
  void groupingSetsAddUp() {
    List<Variable> outputs = List.of(variable("K", key.type()), variable("SHOP", shop.type()));
    List<List<Variable>> sets = List.of(List.of(key), List.of(shop), List.of());

    assertRows(
        new GroupingSets(
            facts, List.of(key, shop), outputs, sets, variable("SET", DataType.INTEGER), List.of()),
        50 + 100 + 1);
  }

  @Test
  void limitsUnionsAndSeriesAreCounted() {
    Variable n = variable("N", DataType.BIGINT);

    assertRows(first(7, facts), 7);
    assertRows(new Limit(days, value(45), value(20)), 5);
    assertRows(union(days, column(days, "K"), tenDays, column(days, "K")), 60);
    assertRows(new Series(n, value(10), value(1), value(-3)), 4);
    assertRows(new Series(n, value(1), bind(), value(1)), 1000);
  }

  private Plan onKey(JoinKind kind, Plan dimension) {
    return ExtractJoinKeys.apply(join(kind, facts, dimension, equal(key, column(days, "K"))));
  }

  private Scan partition(String name) {
    return new Scan(
        ScanSource.ofTable("F", "F", PartitionRef.named(name)),
        facts.outputs(),
        facts.positions(),
        facts.access());
  }

  /** Counts of distinct values come from sketches, and may be a little off. */
  private void assertRows(Plan plan, double rows) {
    assertThat(new Estimator(warehouse.snapshot()).of(plan).rows())
        .isCloseTo(rows, withinPercentage(2));
  }
}
