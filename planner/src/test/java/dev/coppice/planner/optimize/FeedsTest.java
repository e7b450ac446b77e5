package dev.coppice.planner.optimize;

import static dev.coppice.planner.fixture.Sql.bind;
import static dev.coppice.planner.fixture.Sql.column;
import static dev.coppice.planner.fixture.Sql.cross;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.first;
import static dev.coppice.planner.fixture.Sql.greater;
import static dev.coppice.planner.fixture.Sql.join;
import static dev.coppice.planner.fixture.Sql.max;
import static dev.coppice.planner.fixture.Sql.scanOf;
import static dev.coppice.planner.fixture.Sql.stepsOf;
import static dev.coppice.planner.fixture.Sql.union;
import static dev.coppice.planner.fixture.Sql.variable;
import static dev.coppice.planner.fixture.Sql.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.fixture.Arithmetic;
import dev.coppice.planner.fixture.Warehouse;
import dev.coppice.planner.optimize.predicate.ExtractJoinKeys;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.PlanOptions.StarMode;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Which scans take a join's keys, and which of them are offered an index. */
class FeedsTest {
  private final Warehouse warehouse = Warehouse.withFacts(1_000_000);
  private final Scan facts = warehouse.scan("F");
  private final Scan days = warehouse.scan("DAYS");
  private final Scan shops = warehouse.scan("SHOPS");
  private final Variable key = column(facts, "K");
  private final Variable shop = column(facts, "SHOP");
  private final Variable day = column(days, "K");
  private final Expression sameShop = equal(shop, column(shops, "SHOP"));
  private final Plan someDays = where(days, equal(column(days, "TAG"), "a"));
  private final Plan halfTheShops = where(shops, equal(column(shops, "REGION"), 1));
  private final Plan star = where(cross(facts, someDays, halfTheShops), equal(key, day), sameShop);

  @Test
  void anUnfilteredDimensionStillRuntimeFiltersThePartitionKey() {
    QueryPlan plan = warehouse.optimize(join(JoinKind.INNER, facts, days, equal(key, day)));
    assertThat(scanOf(plan, "F").restrictions())
        .containsExactly(new Restriction.ByJoin(key, 0, null, key));
    assertThat(topKey(plan).runtimeFilter()).isEqualTo(new JoinKey.RuntimeFilter(0, true));
  }

  @Test
  void aFilterCrossesASnowflake() {
    Scan seasons = warehouse.scan("SEASONS");
    Variable season = column(days, "SEASON");
    QueryPlan plan =
        warehouse.optimize(
            where(
                cross(facts, days, seasons),
                equal(key, day),
                equal(season, column(seasons, "SEASON")),
                equal(column(seasons, "NAME"), "summer")));
    assertThat(fedColumns(plan, "DAYS")).containsExactly(season);
    assertThat(fedColumns(plan, "F")).containsExactly(key);
  }

  @Test
  void aSideWhoseUnmatchedRowsCountIsNotFed() {
    for (JoinKind kind : JoinKind.values()) {
      QueryPlan plan = warehouse.optimize(join(kind, facts, someDays, equal(key, day)));
      assertThat(fedColumns(plan, "F"))
          .as(kind.name())
          .hasSize(kind.discardsUnmatchedLeft() ? 1 : 0);
    }
  }

  @Test
  void theSubqueryOfNotInIsNotFed() {
    Plan notIn = join(JoinKind.MARK_IN, shops, facts, equal(column(shops, "SHOP"), key));
    assertThat(routeOf(notIn, column(shops, "SHOP"), false).targets())
        .extracting(each -> ((Scan) each.scan()).table())
        .containsExactly("SHOPS");
    assertThat(routeOf(notIn, column(notIn, "MARK"), false).targets()).isEmpty();
  }

  @Test
  void keysPassAGroupKeyButNotAnAggregateOrALimit() {
    assertThat(routeOf(max(facts, shop, key), key, false).isComplete()).isTrue();
    Plan latest = max(facts, key, shop);
    assertThat(routeOf(latest, column(latest, "MAX"), false).targets()).isEmpty();
    assertThat(routeOf(first(4, facts), key, false).targets()).isEmpty();
  }

  @Test
  void theOptionalSideOfAnOuterJoinIsFedOnlyIfNullMatchesNothing() {
    Plan outer = join(JoinKind.LEFT, shops, facts, sameShop);
    assertThat(routeOf(outer, key, false).targets()).hasSize(1);
    assertThat(routeOf(outer, key, false).isComplete()).isFalse();
    assertThat(routeOf(outer, key, true).targets()).isEmpty();
  }

  @Test
  void keysForkAcrossAnInnerJoinsEquality() {
    assertThat(routeOf(join(JoinKind.INNER, facts, shops, sameShop), shop, false).targets())
        .extracting(RuntimeFilterRoute.Target::isBuilt)
        .containsExactly(false, true);
  }

  @Test
  void aUnionIsCompleteOnlyIfEveryBranchIs() {
    Plan union = union(facts, key, first(1, shops), column(shops, "SHOP"));
    RuntimeFilterRoute route = routeOf(union, column(union, "U"), false);
    assertThat(route.targets()).hasSize(1);
    assertThat(route.isComplete()).isFalse();
  }

  @Test
  void aComparisonInDoublesRuntimeFiltersNoExactColumn() {
    Scan measures = warehouse.scan("MEASURES");
    Variable inexact = column(measures, "X");
    assertThat(
            RuntimeFilterRoute.of(new JoinKey(key, inexact, false, null), facts, Arithmetic.LIBRARY)
                .targets())
        .isEmpty();

    Plan widened = union(facts, key, measures, inexact);
    assertThat(
            RuntimeFilterRoute.of(
                    new JoinKey(column(widened, "U"), day, false, null),
                    widened,
                    Arithmetic.LIBRARY)
                .targets())
        .isEmpty();
  }

  @Test
  void oneOfTwoKeysIsNotComplete() {
    Plan plan =
        join(JoinKind.INNER, facts, someDays, equal(key, day), equal(shop, column(days, "SEASON")));
    assertThat(topKey(warehouse.optimize(plan)).runtimeFilter().isComplete()).isFalse();
  }

  @Test
  void aLoneRestrictionIsOfferedItsIndexOnlyIfItLooksSelective() {
    Plan mostShops = where(shops, greater(column(shops, "SHOP"), 1));
    assertThat(indexes(join(JoinKind.INNER, facts, mostShops, sameShop), PlanOptions.DEFAULT))
        .isEmpty();
    assertThat(indexes(join(JoinKind.INNER, facts, halfTheShops, sameShop), PlanOptions.DEFAULT))
        .containsExactly("F_SHOP");
    assertThat(indexes(join(JoinKind.INNER, facts, someDays, equal(key, day)), PlanOptions.DEFAULT))
        .containsExactly("F_K");
    assertThat(indexes(where(facts, equal(shop, bind())), PlanOptions.DEFAULT))
        .containsExactly("F_SHOP");
    assertThat(indexes(where(facts, greater(shop, 10)), PlanOptions.DEFAULT)).isEmpty();
  }

  @Test
  void hintsForceAndForbidIndexes() {
    assertThat(indexes(star, options(StarMode.ADAPTIVE))).hasSize(2);
    assertThat(indexes(star, options(StarMode.OFF))).isEmpty();
    assertThat(indexes(star, options(StarMode.FORCED, "F"))).isEmpty();
    assertThat(indexes(star, options(StarMode.ADAPTIVE, "DAYS"))).hasSize(2);

    Scan forced =
        scanOf(warehouse.optimize(where(facts, greater(shop, 10)), options(StarMode.FORCED)), "F");
    assertThat(forced.restrictions()).extracting(Restriction::index).containsExactly("F_SHOP");
    assertThat(forced.access().forcesBitmaps()).isTrue();
  }

  private RuntimeFilterRoute routeOf(Plan plan, Variable column, boolean nullsMatch) {
    Plan keyed = plan instanceof Join join ? ExtractJoinKeys.apply(join) : plan;
    return RuntimeFilterRoute.of(
        new JoinKey(column, variable("KEY", column.type()), nullsMatch, null),
        keyed,
        Arithmetic.LIBRARY);
  }

  private static JoinKey topKey(QueryPlan plan) {
    return stepsOf(plan, Join.class).get(0).keys().get(0);
  }

  private static PlanOptions options(StarMode mode, String... fullScans) {
    return new PlanOptions(
        true,
        mode,
        Set.of(fullScans),
        OptionalInt.empty(),
        PlanOptions.EarlyAggregation.ESTIMATED,
        true,
        PlanOptions.FusionMode.ADAPTIVE);
  }

  private List<String> indexes(Plan plan, PlanOptions options) {
    return scanOf(warehouse.optimize(plan, options), "F").restrictions().stream()
        .map(Restriction::index)
        .filter(Objects::nonNull)
        .toList();
  }

  private static List<Variable> fedColumns(QueryPlan plan, String table) {
    return scanOf(plan, table).restrictions().stream()
        .filter(Restriction.ByJoin.class::isInstance)
        .map(Restriction::column)
        .toList();
  }
}
