package dev.coppice.bench.harness;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Repeats several pieces of work in turn, so that a slow spell of the machine hits them alike. */
public final class Interleaving {
  private Interleaving() {}

  /** The median milliseconds of each piece of work. The effort must allow one round at least. */
  public static List<Double> medians(Repetitions effort, List<Stopwatch.Work> works)
      throws SQLException {
    List<Stopwatch> watches = Stream.generate(Stopwatch::new).limit(works.size()).toList();
    repeat(
        effort,
        IntStream.range(0, works.size())
            .<Stopwatch.Work>mapToObj(at -> () -> watches.get(at).time(works.get(at)))
            .toList());
    return watches.stream().map(Stopwatch::medianMillis).toList();
  }

  /**
   * Every other round takes all but the first piece backwards. Of three pieces, each thus follows
   * the other two equally often, and none alone finds the caches filled by a piece like itself.
   */
  public static void repeat(Repetitions effort, List<Stopwatch.Work> works) throws SQLException {
    long start = System.nanoTime();
    for (int round = 0;
        effort.wantsMore(round, Duration.ofNanos(System.nanoTime() - start));
        round++) {
      for (int turn = 0; turn < works.size(); turn++) {
        works.get(round % 2 == 0 || turn == 0 ? turn : works.size() - turn).run();
      }
    }
  }
}
