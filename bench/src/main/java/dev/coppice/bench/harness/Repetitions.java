package dev.coppice.bench.harness;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How often to repeat something: at least {@code least} times, and then on until {@code time} has
 * passed or {@code most} is reached.
 */
public record Repetitions(int least, int most, Duration time) {
  public static Repetitions exactly(int times) {
    return new Repetitions(times, times, Duration.ZERO);
  }

  /** The median milliseconds of each piece of work. There must be one round at least. */
  public List<Double> medians(List<Stopwatch.Work> works) throws SQLException {
    List<Stopwatch> watches = Stream.generate(Stopwatch::new).limit(works.size()).toList();
    repeat(
        IntStream.range(0, works.size())
            .<Stopwatch.Work>mapToObj(at -> () -> watches.get(at).time(works.get(at)))
            .toList());
    return watches.stream().map(Stopwatch::medianMillis).toList();
  }

  /**
   * Runs the pieces in turn, so that a slow spell of the machine hits them alike.
   *
   * <p>Every other round takes all but the first piece backwards. Of three pieces, each thus
   * follows the other two equally often, and none alone finds the caches filled by a piece like
   * itself.
   */
  public void repeat(List<Stopwatch.Work> works) throws SQLException {
    long start = System.nanoTime();
    for (int round = 0; wantsMore(round, Duration.ofNanos(System.nanoTime() - start)); round++) {
      for (int turn = 0; turn < works.size(); turn++) {
        works.get(round % 2 == 0 || turn == 0 ? turn : works.size() - turn).run();
      }
    }
  }

  boolean wantsMore(int done, Duration elapsed) {
    return done < least || (done < most && elapsed.compareTo(time) < 0);
  }

  @Override
  public String toString() {
    return least == most ? Integer.toString(least) : least + " or more";
  }
}
