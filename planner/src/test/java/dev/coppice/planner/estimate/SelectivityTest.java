package dev.coppice.planner.estimate;

import static dev.coppice.planner.fixture.Sql.and;
import static dev.coppice.planner.fixture.Sql.bind;
import static dev.coppice.planner.fixture.Sql.call;
import static dev.coppice.planner.fixture.Sql.compare;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.greater;
import static dev.coppice.planner.fixture.Sql.in;
import static dev.coppice.planner.fixture.Sql.less;
import static dev.coppice.planner.fixture.Sql.or;
import static dev.coppice.planner.fixture.Sql.variable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.statistics.TableHistogram;
import dev.coppice.storage.statistics.histogram.Histogram;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SelectivityTest {
  private final Variable x = variable("X", DataType.INTEGER);
  private final Variable y = variable("Y", DataType.INTEGER);

  /** X has the values 0 to 99, and is NULL in a fifth of the rows. Y has the values 0 to 9. */
  private final Estimate even =
      new Estimate(
          1000,
          Map.of(
              x,
              new ColumnEstimate(100, 0.2, Range.closed(0L, 99L)),
              y,
              new ColumnEstimate(10, 0, Range.closed(0L, 9L))));

  /** X is 0 in 700 rows, 1 in 200 and 2 in 100. */
  private final Estimate skewed = withHistogram(x, 254, 700, 200, 100);

  @Test
  void anEqualityKeepsOneValueOfThoseThatAreNotNull() {
    assertKeeps(even, equal(x, 5), 0.8 / 100);
    assertKeeps(even, in(x, 1, 5, 9), 0.8 * 3 / 100);
    assertKeeps(even, compare(x, Comparison.Operator.NOT_EQUAL, 5), 0.8 * 99 / 100);
    assertKeeps(even, new IsNull(x), 0.2);
  }

  @Test
  void aRangeKeepsItsFractionOfTheColumnsSpan() {
    assertKeeps(even, less(x, 25), 0.8 * 25 / 100);
    assertKeeps(even, and(greater(x, 9), less(x, 20)), 0.8 * 10 / 100);
    assertKeeps(even, less(x, 500), 0.8);
    assertKeeps(even, equal(x, 500), 0);
  }

  @Test
  void columnsAreTakenToBeIndependent() {
    assertKeeps(even, and(less(x, 25), equal(y, 3)), 0.2 * 0.1);
    assertKeeps(even, or(less(x, 25), equal(y, 3)), 1 - 0.8 * 0.9);
    assertKeeps(even, equal(x, y), 1.0 / 100);
  }

  @Test
  void whatIsKnownOnlyInTheRunGetsAFixedGuess() {
    assertKeeps(even, equal(y, bind()), 1.0 / 10);
    assertKeeps(even, less(y, bind()), 1.0 / 3);
    assertKeeps(even, call("LIKE", y, "%1"), 0.1);
  }

  @Test
  void aConditionCountsOnceThoughItIsTestedTwice() {
    assertKeeps(even, new Lenient(equal(y, 3)), 0.1);
    assertKeeps(even, new Recheck(equal(y, 3)), 1);
  }

  @Test
  void aFrequencyHistogramGivesEachValueItsOwnRows() {
    assertKeeps(skewed, equal(x, 0), 0.7);
    assertKeeps(skewed, equal(x, 2), 0.1);
    assertKeeps(skewed, greater(x, 0), 0.3);
    assertKeeps(skewed, equal(x, 3), 0);
  }

  @Test
  void aSecondFilterIsMeasuredAmongTheRowsThatTheFirstLeft() {
    assertKeeps(skewed.satisfying(greater(x, 0)), equal(x, 1), 200.0 / 300);
  }

  @Test
  void rowsInsideABucketAreSpreadEvenly() {
    double[] counts = new double[100];
    Arrays.fill(counts, 0, 50, 18);
    Arrays.fill(counts, 50, 100, 2);

    assertKeeps(withHistogram(x, 20, counts), less(x, 25), 25 * 18 / 1000.0);
  }

  @Test
  void aJoinKeyMatchesOneValueOfTheSideThatHasMore() {
    assertThat(Selectivity.ofKeys(List.of(new JoinKey(x, y, false, null)), even, even))
        .isEqualTo(1.0 / 100);
  }

  @Test
  void aValueThatIsFrequentOnBothSidesOfAJoinIsCountedByItself() {
    Estimate other = withHistogram(y, 254, 700, 200, 100);

    assertThat(Selectivity.ofKeys(List.of(new JoinKey(x, y, false, null)), skewed, other))
        .isCloseTo(0.7 * 0.7 + 0.3 * 0.3 / 2, within(1e-9));
  }

  /** Rows in which the column has the values from 0 up, each so many times. */
  private static Estimate withHistogram(Variable column, int buckets, double... counts) {
    Histogram histogram = Histogram.ofCounts(BigDecimal::valueOf, counts, 0, buckets);
    ColumnEstimate plain =
        new ColumnEstimate(counts.length, 0, Range.closed(0L, counts.length - 1L));
    TableHistogram gathered =
        new TableHistogram(histogram, counts.length, (long) histogram.rows(), true, 0, List.of());
    ColumnDistribution distribution = new ColumnDistribution(column.type(), gathered, plain);
    return new Estimate(
        histogram.rows(), Map.of(column, plain.withHistogram(() -> Optional.of(distribution))));
  }

  private static void assertKeeps(Estimate rows, Expression condition, double fraction) {
    assertThat(Selectivity.of(condition, rows))
        .as("%s", condition)
        .isCloseTo(fraction, within(1e-9));
  }
}
