package dev.coppice.planner.prune;

import static dev.coppice.planner.fixture.Sql.and;
import static dev.coppice.planner.fixture.Sql.bind;
import static dev.coppice.planner.fixture.Sql.call;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.greater;
import static dev.coppice.planner.fixture.Sql.in;
import static dev.coppice.planner.fixture.Sql.less;
import static dev.coppice.planner.fixture.Sql.notDistinct;
import static dev.coppice.planner.fixture.Sql.or;
import static dev.coppice.planner.fixture.Sql.variable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.fixture.Arithmetic;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ColumnConditionsTest {
  private final Variable key = variable("K", DataType.INTEGER);
  private final Variable name = variable("NAME", DataType.TEXT);

  @Test
  void notLeavesOutWhatIsUnknown() {
    assertThat(admitted(new Not(equal(key, 1)), 1L, 2L, null)).containsExactly(2L);
    assertThat(admitted(new Not(notDistinct(key, 1)), 1L, 2L, null)).containsExactly(2L, null);
    assertThat(admitted(new Not(in(key, 1, null)), 1L, 2L, null)).isEmpty();
    assertThat(admitted(new Not(and(less(key, 2), equal(key, null))), 1L, 2L, null))
        .containsExactly(2L);
  }

  @Test
  void aBareBooleanColumnIsACondition() {
    Variable flag = variable("FLAG", DataType.BOOLEAN);
    assertThat(admitted(flag, true, false, null)).containsExactly(true);
    assertThat(admitted(new Not(flag), true, false, null)).containsExactly(false);
  }

  @Test
  void aConstantIsNotNarrowedToTheColumnsType() {
    assertThat(admitted(less(new BigDecimal("19.5"), key), 19L, 20L)).containsExactly(20L);
    assertThat(admitted(equal(key, 19.5), 19L, 20L)).isEmpty();
  }

  @Test
  void aDoubleIsNoExactBoundOfALongNumber() {
    assertThat(ColumnConditions.columnOf(equal(variable("N", DataType.BIGINT), 1e17))).isEmpty();
  }

  @Test
  void aConstantThatDecidesSparesThoseAfterIt() {
    Expression guarded = or(equal(bind(), 2), greater(key, call("/", 1, 0)));
    assertThat(admitted(guarded, 1L, null)).containsExactly(1L, null);
  }

  @Test
  void aFunctionOrASecondColumnIsNoSet() {
    assertThat(ColumnConditions.columnOf(less(call("+", key, 1), 3))).isEmpty();
    assertThat(ColumnConditions.columnOf(less(key, key))).isEmpty();
    assertThat(ColumnConditions.columnOf(or(less(key, 1), new IsNull(name)))).isEmpty();
  }

  @Test
  void aLikePrefixIsARange() {
    assertThat(admitted(call("LIKE", name, "ab%"), "aa", "ab", "abz", "ac", null))
        .containsExactly("ab", "abz");
    assertThat(admitted(call("LIKE", name, "%"), "", "z", null)).containsExactly("", "z");
    assertThat(admitted(call("LIKE", name, "a!%", "!"), "a%", "ab", "a%b")).containsExactly("a%");
    assertThat(ColumnConditions.columnOf(call("LIKE", name, "ab_"))).isEmpty();
    assertThat(ColumnConditions.columnOf(call("LIKE", name, "ab!", "!"))).isEmpty();
  }

  @Test
  void aPrefixMayEndInTheLastCodePoint() {
    String last = Character.toString(Character.MAX_CODE_POINT);
    assertThat(admitted(call("LIKE", name, "a" + last + "%"), "a", "a" + last + last, "b"))
        .containsExactly("a" + last + last);
  }

  @Test
  void aLongListKeepsEveryGap() {
    Expression evens =
        in(key, LongStream.range(0, 100_000).map(at -> 2 * (99_999 - at)).boxed().toArray());
    assertThat(admitted(evens, 0L, 1L, 199_997L, 199_998L)).containsExactly(0L, 199_998L);
    assertThat(admitted(new Not(evens), 0L, 1L, null)).containsExactly(1L);
  }

  private static List<Object> admitted(Expression condition, Object... candidates) {
    DataType type = ColumnConditions.columnOf(condition).orElseThrow().type();
    RangeSet values = ColumnConditions.valuesOf(condition, type, Arithmetic.LIBRARY::fold);
    return Arrays.stream(candidates)
        .filter(
            each ->
                each == null
                    ? values.containsNull()
                    : values.overlap(Range.point(each)) != Overlap.NONE)
        .toList();
  }
}
