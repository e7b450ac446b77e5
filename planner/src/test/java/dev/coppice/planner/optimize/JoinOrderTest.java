package dev.coppice.planner.optimize;

import static dev.coppice.planner.fixture.Sql.column;
import static dev.coppice.planner.fixture.Sql.cross;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.join;
import static dev.coppice.planner.fixture.Sql.less;
import static dev.coppice.planner.fixture.Sql.scanOf;
import static dev.coppice.planner.fixture.Sql.stepsOf;
import static dev.coppice.planner.fixture.Sql.where;
import static dev.coppice.planner.fixture.Warehouse.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.fixture.Sql;
import dev.coppice.planner.fixture.Warehouse;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.Restriction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinOrderTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 40, 60_000_000})
  void theFactTableStreamsWhateverItsSize(int rows) {
    Warehouse warehouse = Warehouse.withFacts(rows);
    Scan facts = warehouse.scan("F");
    Scan days = warehouse.scan("DAYS");
    Scan shops = warehouse.scan("SHOPS");
    QueryPlan plan =
        warehouse.optimize(
            where(
                cross(days, shops, facts),
                equal(column(facts, "K"), column(days, "K")),
                equal(column(facts, "SHOP"), column(shops, "SHOP")),
                equal(column(days, "TAG"), "a"),
                equal(column(shops, "REGION"), 1)));

    assertThat(tablesOf(plan)).startsWith("F");
    assertThat(scanOf(plan, "F").restrictions())
        .extracting(Restriction::index)
        .containsExactlyInAnyOrder("F_K", "F_SHOP");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 9, 14, 70})
  void theMostSelectiveDimensionComesFirstAndNoJoinIsACrossJoin(int dimensions) {
    Warehouse warehouse = new Warehouse();
    warehouse.add(
        "F",
        50_000_000,
        IntStream.range(0, dimensions)
            .mapToObj(at -> whole("K" + at, 1000))
            .toArray(Warehouse.Spec[]::new));
    Scan facts = warehouse.scan("F");
    List<Plan> tables = new ArrayList<>();
    List<Expression> conjuncts = new ArrayList<>();
    for (int at = 0; at < dimensions; at++) {
      warehouse.add("D" + at, 1000, whole("K", 1000), whole("SIZE", 100));
      Scan dimension = warehouse.scan("D" + at);
      tables.add(dimension);
      conjuncts.add(equal(column(dimension, "K"), column(facts, "K" + at)));
      conjuncts.add(less(column(dimension, "SIZE"), at == 1 ? 5 : 95));
    }
    tables.add(facts);
    Plan crossed = tables.stream().reduce((left, right) -> cross(left, right)).orElseThrow();

    QueryPlan plan = warehouse.optimize(where(crossed, Logical.and(conjuncts)));

    assertThat(tablesOf(plan)).startsWith("F", "D1");
    assertThat(stepsOf(plan, Join.class))
        .hasSize(dimensions)
        .allMatch(join -> join.keys().size() == 1);
  }

  @Test
  void aSubqueryThatComputesAColumnIsOrderedWithTheTablesAroundIt() {
    Warehouse warehouse = Warehouse.withFacts(60_000_000);
    Scan facts = warehouse.scan("F");
    Scan shops = warehouse.scan("SHOPS");
    Scan days = warehouse.scan("DAYS");
    Plan inner =
        Sql.select(
            cross(shops, days),
            column(shops, "SHOP"),
            column(days, "K"),
            Sql.call("+", column(shops, "REGION"), 1));
    Plan plan =
        join(
            JoinKind.INNER,
            facts,
            inner,
            equal(column(facts, "SHOP"), column(inner, "C0")),
            equal(column(facts, "K"), column(inner, "C1")));

    assertThat(stepsOf(warehouse.optimize(plan), Join.class))
        .hasSize(2)
        .allMatch(join -> join.keys().size() == 1);
  }

  @Test
  void aFarLargerTableIsNotBuiltToPruneASmallOne() {
    Warehouse warehouse = Warehouse.withFacts(100);
    warehouse.add("EVENTS", 90_000_000, whole("K", 50));
    Scan facts = warehouse.scan("F");
    Scan events = warehouse.scan("EVENTS");
    Plan plan = join(JoinKind.INNER, facts, events, equal(column(facts, "K"), column(events, "K")));
    assertThat(tablesOf(warehouse.optimize(plan))).containsExactly("EVENTS", "F");
  }

  @Test
  void theSidesOfOuterSemiAndAntiJoinsSwapSoThatThePartitionedOneStreams() {
    Warehouse warehouse = Warehouse.withFacts(1);
    Scan facts = warehouse.scan("F");
    Scan days = warehouse.scan("DAYS");
    for (JoinKind kind : List.of(JoinKind.LEFT, JoinKind.LEFT_SEMI, JoinKind.LEFT_ANTI)) {
      QueryPlan plan =
          warehouse.optimize(join(kind, days, facts, equal(column(days, "K"), column(facts, "K"))));
      assertThat(stepsOf(plan, Join.class).get(0).kind()).isEqualTo(kind.mirrored().orElseThrow());
      assertThat(scanOf(plan, "F").restrictions()).hasSize(1);
    }
  }

  /** The streaming table, and then the others in the order in which its rows meet them. */
  private static List<String> tablesOf(QueryPlan plan) {
    return stepsOf(plan, Scan.class).stream().map(Scan::table).toList();
  }
}
