package dev.coppice.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerTest {
  private static final List<String> BY_YEAR = List.of("year");

  private final Answer expected = answer(1992, 5L, 1992, 7L, 1993, 100L);

  @Test
  void numbersMatchByValueAndTiesMayChangePlaces() {
    Answer actual = answer(1992, new BigDecimal("7.00"), 1992, 5, 1993, BigInteger.valueOf(100));
    assertThat(actual.differenceFrom(expected, BY_YEAR)).isEmpty();
  }

  @Test
  void orderCountsOnlyWhereTheQueryFixesIt() {
    Answer actual = answer(1993, 100, 1992, 5, 1992, 7);
    assertThat(actual.differenceFrom(expected, BY_YEAR))
        .contains("sort key [1993], expected [1992]");
    assertThat(actual.differenceFrom(expected, List.of())).isEmpty();
  }

  @Test
  void wrongAndMissingRowsAreNamed() {
    assertThat(answer(1992, 5, 1992, 7, 1993, null).differenceFrom(expected, BY_YEAR))
        .contains("row [1993, NULL], expected [1993, 100]");
    assertThat(answer(1992, 5).differenceFrom(expected, BY_YEAR)).contains("1 rows, expected 3");
  }

  private static Answer answer(Object... cells) {
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < cells.length; i += 2) {
      rows.add(Arrays.asList(cells[i], cells[i + 1]));
    }
    return new Answer(List.of("year", "revenue"), rows);
  }
}
