package dev.coppice.planner.plan.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.fixture.Functions;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Splitting and decorrelation ask this of an aggregate. Enough rows to show it take too long. */
class FailureAnalysisTest {
  private static boolean canFail(String function, DataType operand, DataType result) {
    Variable column = new Variable(1, "N", operand);
    AggregateCall call =
        AggregateCall.of(
            new Variable(2, function, result), Functions.named(function), List.of(column));
    return FailureAnalysis.failsByItself(
        Aggregate.of(new ValueRows(List.of(column), List.of()), List.of(), List.of(call)));
  }

  @Test
  void aSumCanFailIfItsTypeCanBeFilled() {
    assertThat(canFail("SUM", DataType.INTEGER, DataType.BIGINT)).isTrue();
    assertThat(canFail("SUM", DataType.SMALLINT, DataType.BIGINT)).isFalse();
    assertThat(canFail("SUM", DataType.BIGINT, DataType.decimal(38, 0))).isFalse();
    assertThat(canFail("AVG", DataType.INTEGER, DataType.decimal(38, 16))).isFalse();
  }
}
