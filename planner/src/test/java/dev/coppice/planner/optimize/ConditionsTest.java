package dev.coppice.planner.optimize;

import static dev.coppice.planner.fixture.Sql.and;
import static dev.coppice.planner.fixture.Sql.bind;
import static dev.coppice.planner.fixture.Sql.call;
import static dev.coppice.planner.fixture.Sql.column;
import static dev.coppice.planner.fixture.Sql.compare;
import static dev.coppice.planner.fixture.Sql.cross;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.first;
import static dev.coppice.planner.fixture.Sql.greater;
import static dev.coppice.planner.fixture.Sql.join;
import static dev.coppice.planner.fixture.Sql.less;
import static dev.coppice.planner.fixture.Sql.max;
import static dev.coppice.planner.fixture.Sql.or;
import static dev.coppice.planner.fixture.Sql.scanOf;
import static dev.coppice.planner.fixture.Sql.select;
import static dev.coppice.planner.fixture.Sql.stepsOf;
import static dev.coppice.planner.fixture.Sql.union;
import static dev.coppice.planner.fixture.Sql.value;
import static dev.coppice.planner.fixture.Sql.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.fixture.Arithmetic;
import dev.coppice.planner.fixture.Warehouse;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How conditions are folded, and where they end up. */
class ConditionsTest {
  private final Warehouse warehouse = Warehouse.withFacts(1_000_000);
  private final FoldConstants folder = new FoldConstants(Arithmetic.LIBRARY);
  private final Scan facts = warehouse.scan("F");
  private final Scan days = warehouse.scan("DAYS");
  private final Variable key = column(facts, "K");
  private final Variable shop = column(facts, "SHOP");
  private final Variable day = column(days, "K");
  private final Variable tag = column(days, "TAG");

  @Test
  void foldingKeepsTheDeclaredType() {
    Expression sum = new Call(StandardFunction.PLUS, List.of(value(1), value(2)), DataType.BIGINT);
    assertThat(folder.fold(sum)).isEqualTo(new Literal(3L, DataType.BIGINT));

    Case widening = new Case(List.of(new Case.When(Literal.FALSE, value(1))), key, DataType.BIGINT);
    assertThat(folder.fold(widening).type()).isEqualTo(DataType.BIGINT);
  }

  @Test
  void theClockIsNotFolded() {
    assertThat(folder.fold(call("SYSDATE"))).isEqualTo(call("SYSDATE"));
  }

  @Test
  void unknownIsNeitherTrueNorFalse() {
    Expression unknown = new Literal(null, DataType.BOOLEAN);
    assertThat(folder.fold(and(unknown, less(key, 1)))).isEqualTo(and(unknown, less(key, 1)));
    assertThat(folder.fold(and(unknown, Literal.FALSE))).isEqualTo(Literal.FALSE);
    assertThat(folder.fold(new Not(unknown))).isEqualTo(unknown);
  }

  @Test
  void aConstantThatFailsStaysOutOfTheScan() {
    Expression failing = greater(key, call("/", 1, 0));
    QueryPlan plan = warehouse.optimize(where(facts, failing));
    assertThat(conditionsOn(plan, "F")).isEmpty();
    assertThat(filtersOf(plan)).containsExactly(failing);
  }

  @Test
  void aSetWhoseConstantCanFailHasThatConstantRechecked() {
    Expression guard = greater(bind(), 0);
    Expression division = greater(shop, call("/", 10, bind()));
    QueryPlan plan = warehouse.optimize(where(facts, guard, division));
    assertThat(conditionsOn(plan, "F")).containsExactly(guard, division);
    assertThat(filtersOf(plan))
        .containsExactly(new Recheck(new Not(new IsNull(call("/", 10, bind())))));

    Expression either = or(and(guard, division, equal(key, 1)), equal(shop, 3));
    assertThat(conditionsOn(warehouse.optimize(where(facts, either)), "F"))
        .containsExactly(or(and(guard, division), equal(shop, 3)));
  }

  @Test
  void aFactorThatCanFailStaysBehindItsGuards() {
    Expression division = greater(call("/", 10, shop), 1);
    Expression guarded = or(and(equal(shop, 1), division), and(equal(shop, 2), division));
    assertThat(folder.fold(guarded)).isEqualTo(guarded);
  }

  @Test
  void anEqualityInEveryDisjunctBecomesAKeyAndTheRestRestrictsBothTables() {
    Expression condition =
        or(
            and(equal(key, day), equal(shop, 1), equal(tag, "a")),
            and(equal(day, key), equal(shop, 2), equal(tag, "b")));
    QueryPlan plan = warehouse.optimize(where(cross(facts, days), condition));
    assertThat(stepsOf(plan, Join.class).get(0).keys()).hasSize(1);
    assertThat(conditionsOn(plan, "F")).containsExactly(or(equal(shop, 1), equal(shop, 2)));
    assertThat(conditionsOn(plan, "DAYS")).containsExactly(or(equal(tag, "a"), equal(tag, "b")));
  }

  @Test
  void aTermThatCanFailIsDerivedFromAnOrLeniently() {
    Expression condition =
        or(
            and(equal(tag, "a"), greater(call("/", 10, shop), 1)),
            and(equal(tag, "b"), equal(shop, 0)));
    assertThat(filtersOf(warehouse.optimize(where(cross(facts, days), condition))))
        .containsExactly(new Lenient(or(greater(call("/", 10, shop), 1), equal(shop, 0))));
  }

  @Test
  void aKeyThatCanFailIsRecheckedBehindItsGuard() {
    Plan plan = join(JoinKind.LEFT, facts, days, greater(shop, 0), equal(call("/", 10, shop), day));
    Join join = stepsOf(warehouse.optimize(plan), Join.class).get(0);
    assertThat(join.keys()).singleElement().matches(FailureAnalysis::isLenient);
    assertThat(join.residual())
        .isEqualTo(and(greater(shop, 0), new Recheck(equal(call("/", 10, shop), day))));
  }

  @Test
  void conjunctsOnOneColumnBecomeOneRestriction() {
    QueryPlan plan =
        warehouse.optimize(select(where(facts, greater(key, 3), less(key, bind())), shop));
    assertThat(plan.root()).isInstanceOf(Scan.class);
    assertThat(plan.root().outputs()).containsExactly(shop);
    assertThat(conditionsOn(plan, "F")).containsExactly(and(greater(key, 3), less(key, bind())));
  }

  @Test
  void aLikeWithMorePatternLendsItsRangeAndStays() {
    Expression like = call("LIKE", tag, "ab%z");
    QueryPlan plan = warehouse.optimize(where(days, like));
    assertThat(conditionsOn(plan, "DAYS"))
        .containsExactly(
            and(compare(tag, Comparison.Operator.GREATER_OR_EQUAL, "ab"), less(tag, "ac")));
    assertThat(filtersOf(plan)).containsExactly(like);
  }

  @Test
  void aConditionCrossesAnInnerJoinsKey() {
    QueryPlan plan = warehouse.optimize(where(cross(facts, days), equal(key, day), less(day, 5)));
    assertThat(conditionsOn(plan, "F")).containsExactly(less(key, 5));
  }

  @Test
  void noConditionCrossesToTheKeptSideOrFromADouble() {
    Plan outer = join(JoinKind.LEFT, facts, days, equal(key, day), less(day, 5));
    assertThat(conditionsOn(warehouse.optimize(outer), "F")).isEmpty();

    Scan measures = warehouse.scan("MEASURES");
    Variable inexact = column(measures, "X");
    Plan rounded = where(cross(facts, measures), equal(key, inexact), less(inexact, 5));
    assertThat(conditionsOn(warehouse.optimize(rounded), "F")).isEmpty();
  }

  @Test
  void aFilterThatRejectsNullsMakesAnOuterJoinInner() {
    Plan outer = join(JoinKind.LEFT, facts, days, equal(key, day));
    assertThat(kindOf(where(outer, equal(tag, "a")))).isEqualTo(JoinKind.INNER);
    assertThat(kindOf(where(outer, or(equal(tag, "a"), new IsNull(tag))))).isEqualTo(JoinKind.LEFT);
  }

  @Test
  void inIsASemiJoinButNotInIsNoAntiJoin() {
    Join in = join(JoinKind.MARK_IN, facts, days, equal(key, day));
    assertThat(kindOf(where(in, in.mark()))).isEqualTo(JoinKind.LEFT_SEMI);
    assertThat(kindOf(where(in, new Not(in.mark())))).isEqualTo(JoinKind.MARK_IN);

    Join exists = join(JoinKind.MARK_EXISTS, facts, days, equal(key, day));
    assertThat(kindOf(where(exists, new Not(exists.mark())))).isEqualTo(JoinKind.LEFT_ANTI);
  }

  @Test
  void aFilterStopsAtALimitAndAtAnAggregateOfAllRows() {
    assertThat(conditionsOn(warehouse.optimize(where(first(4, facts), less(key, 5))), "F"))
        .isEmpty();
    assertThat(conditionsOn(warehouse.optimize(where(max(facts, key), equal(1, 0))), "F"))
        .isEmpty();
    assertThat(conditionsOn(warehouse.optimize(where(max(facts, shop, key), less(key, 5))), "F"))
        .containsExactly(less(key, 5));
  }

  @Test
  void onlyAComparisonPassesAUnionThatWidens() {
    Scan measures = warehouse.scan("MEASURES");
    Plan union = union(facts, key, measures, column(measures, "N"));
    Variable wide = column(union, "U");
    Expression sum = greater(call("+", wide, 1), 0);
    QueryPlan plan = warehouse.optimize(where(union, less(wide, 5), sum));
    assertThat(conditionsOn(plan, "F")).containsExactly(less(key, 5));
    assertThat(filtersOf(plan)).containsExactly(sum);
  }

  @Test
  void anUnusedCallGoesButUnusedGroupKeysStay() {
    QueryPlan plan = warehouse.optimize(select(max(facts, column(facts, "V"), key, shop), key));
    assertThat(stepsOf(plan, Aggregate.class).get(0).outputs()).containsExactly(key, shop);
    assertThat(scanOf(plan, "F").outputs()).containsExactly(key, shop);
  }

  private JoinKind kindOf(Plan plan) {
    return stepsOf(warehouse.optimize(plan), Join.class).get(0).kind();
  }

  private static List<Expression> filtersOf(QueryPlan plan) {
    return stepsOf(plan, Filter.class).stream().map(Filter::condition).toList();
  }

  private static List<Expression> conditionsOn(QueryPlan plan, String table) {
    return scanOf(plan, table).restrictions().stream()
        .filter(Restriction.ByCondition.class::isInstance)
        .map(each -> ((Restriction.ByCondition) each).condition())
        .toList();
  }
}
