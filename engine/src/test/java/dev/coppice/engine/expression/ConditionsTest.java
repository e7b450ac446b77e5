package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.assertFails;
import static dev.coppice.engine.expression.Sql.call;
import static dev.coppice.engine.expression.Sql.cast;
import static dev.coppice.engine.expression.Sql.compare;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** Three-valued logic, and the rows that an expression must leave alone. */
class ConditionsTest {
  private final Sql.Input input = new Sql.Input();

  @Test
  void logicHasThreeValues() {
    Variable a =
        input.add(DataType.BOOLEAN, true, true, true, false, false, false, null, null, null);
    Variable b =
        input.add(DataType.BOOLEAN, true, false, null, true, false, null, true, false, null);
    input.assertTruths(
        Logical.and(List.of(a, b)),
        Arrays.asList(true, false, null, false, false, false, null, false, null));
    input.assertTruths(
        Logical.or(List.of(a, b)),
        Arrays.asList(true, true, true, true, false, null, true, null, null));
    input.assertTruths(
        new Not(Logical.or(List.of(a, b))),
        Arrays.asList(false, false, false, false, true, null, false, null, null));
    input.assertTruths(
        compare(a, Operator.NOT_DISTINCT, b),
        List.of(true, false, false, false, true, false, false, false, true));
  }

  @Test
  void aListWithNullIsNeverFalse() {
    Variable name = input.add(DataType.TEXT, "a", "b", null);
    input.assertTruths(
        new InList(name, List.of(Sql.of("a"), Sql.of("c"))), Arrays.asList(true, false, null));
    input.assertTruths(
        new InList(name, List.of(Sql.of("a"), Sql.of(null))), Arrays.asList(true, null, null));
  }

  @Test
  void decidedRowsMeetNoLaterTerm() {
    Variable n = input.add(DataType.INTEGER, 4L, 0L, 1L, null, 0L);
    Expression isZero = compare(n, Operator.EQUAL, 0);
    Expression small = compare(call("/", 2, n), Operator.LESS, 1);
    input.assertTruths(
        Logical.or(List.of(isZero, small)), Arrays.asList(true, true, false, null, true));
    input.assertTruths(
        Logical.and(List.of(new Not(isZero), small)),
        Arrays.asList(true, false, false, null, false));
    Expression choice =
        new Case(
            List.of(
                new Case.When(isZero, Sql.of(7)),
                new Case.When(compare(n, Operator.LESS, 0), call("/", 1, 0)),
                new Case.When(small, call("/", 1, n))),
            Sql.of(null),
            DataType.decimal(38, 16));
    assertThat(input.evaluate(cast(cast(choice, DataType.NUMBER), DataType.TEXT)))
        .containsExactly("0.25", "7", null, null, "7");
    assertFails(() -> input.evaluate(small), ErrorCode.DIVISION_BY_ZERO);
  }

  @Test
  void onlyEntriesInUseCanFailAndResultsStayCoded() {
    TextArray entries = TextArray.of("1", "oops", "22", "333");
    Variable code = new Variable(0, "CODE", DataType.TEXT);
    Expression next = call("||", "#", call("+", cast(code, DataType.INTEGER), 1));
    Expression labelled =
        new Case(List.of(new Case.When(new IsNull(code), Sql.of("none"))), next, DataType.TEXT);
    Evaluator evaluator =
        Sql.COMPILER.compile(labelled, new BatchLayout(List.of(code), List.of(DataType.TEXT)));
    BiFunction<int[], boolean[], TextVector> run =
        (codes, nulls) ->
            (TextVector)
                evaluator.evaluate(
                    new Batch(
                        List.of(new TextVector(DataType.TEXT, entries, codes, codes.length, nulls)),
                        codes.length));

    assertThat(run.apply(new int[100], null).entries().size()).isEqualTo(1);
    assertThat(Sql.values(run.apply(new int[] {2, 1, 0}, new boolean[] {false, true, false})))
        .containsExactly("#23", "none", "#2");
    assertFails(
        () -> Sql.values(run.apply(new int[] {3, 1}, null)), ErrorCode.INVALID_NUMBER, "oops");
    assertThat(Sql.values(run.apply(new int[] {3, 0}, null))).containsExactly("#334", "#2");
  }

  @Test
  void theResultsForADictionaryAreKeptFromBatchToBatch() {
    Variable code = new Variable(0, "CODE", DataType.TEXT);
    Evaluator evaluator =
        Sql.COMPILER.compile(
            call("UPPER", code), new BatchLayout(List.of(code), List.of(DataType.TEXT)));
    TextVector many = new TextVector(DataType.TEXT, TextArray.of("a", "b"), new int[9], 9, null);
    TextVector few = many.withCodes(new int[] {1, 0}, 2, new boolean[] {false, true});

    TextVector first = (TextVector) evaluator.evaluate(new Batch(List.of(many), 9));
    TextVector second = (TextVector) evaluator.evaluate(new Batch(List.of(few), 2));

    assertThat(Sql.values(second)).containsExactly("B", null);
    assertThat(second.entries()).isSameAs(first.entries());
  }

  @Test
  void constantsFitBatchesOfAnySize() {
    Evaluator user = Sql.COMPILER.compile(call("LOWER", call("USER")), BatchLayout.EMPTY);
    for (int size : new int[] {3, 0, 3 * Batch.TARGET_SIZE, 1}) {
      assertThat(Sql.values(user.evaluate(new Batch(List.of(), size))))
          .isEqualTo(Collections.nCopies(size, "main"));
    }
  }
}
