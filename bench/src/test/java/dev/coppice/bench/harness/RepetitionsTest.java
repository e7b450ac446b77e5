package dev.coppice.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepetitionsTest {
  @Test
  void theyGoOnUntilBothTheCountAndTheTimeAreReached() {
    Repetitions repetitions = new Repetitions(5, 100, Duration.ofSeconds(10));
    assertThat(repetitions.wantsMore(4, Duration.ofHours(1))).isTrue();
    assertThat(repetitions.wantsMore(99, Duration.ofSeconds(9))).isTrue();
    assertThat(repetitions.wantsMore(5, Duration.ofSeconds(10))).isFalse();
    assertThat(repetitions.wantsMore(100, Duration.ZERO)).isFalse();
  }

  @Test
  void twoAlternateAndEachOfThreeFollowsBothOthers() throws SQLException {
    assertThat(turns(0, "a", "b")).isEmpty();
    assertThat(turns(3, "a", "b")).isEqualTo("ababab");
    assertThat(turns(3, "a", "b", "c")).isEqualTo("abcacbabc");
  }

  private static String turns(int rounds, String... names) throws SQLException {
    StringBuilder order = new StringBuilder();
    Repetitions.exactly(rounds)
        .repeat(Stream.of(names).<Stopwatch.Work>map(name -> () -> order.append(name)).toList());
    return order.toString();
  }
}
