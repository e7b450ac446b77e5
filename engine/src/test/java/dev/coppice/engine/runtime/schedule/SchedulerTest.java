package dev.coppice.engine.runtime.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.storage.core.work.YieldPoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private static StatementControl statement(Scheduler scheduler, int threads) {
    return new StatementControl(
        scheduler, threads, new MemoryBudget(1 << 20), new DatabaseActivity());
  }

  @Test
  void aNewStatementPassesTheQueueOfABusyOne() {
    Scheduler scheduler = new Scheduler(1);
    Executor busy = statement(scheduler, 1);
    List<String> order = Collections.synchronizedList(new ArrayList<>());
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    busy.execute(gate::join);
    CompletableFuture<?> last = CompletableFuture.runAsync(() -> order.add("busy"), busy);
    statement(scheduler, 1).execute(() -> order.add("new"));

    gate.complete(true);
    last.join();

    assertThat(order).containsExactly("new", "busy");
  }

  @Test
  void aTaskThatNeverEndsGivesWayAtItsChecks() {
    Scheduler scheduler = new Scheduler(1);
    List<StatementControl> statements =
        Stream.generate(() -> statement(scheduler, 1)).limit(5).toList();
    List<CompletableFuture<Void>> ends = new ArrayList<>();
    AtomicInteger started = new AtomicInteger();
    for (StatementControl statement : statements) {
      Runnable endless =
          () -> {
            started.incrementAndGet();
            while (started.get() < statements.size()) {
              YieldPoint.pass();
            }
          };
      ends.add(CompletableFuture.runAsync(endless, statement));
    }

    assertThat(ends).allSatisfy(end -> assertThat(end).succeedsWithin(Duration.ofMinutes(1)));
  }

  @Test
  void aPausedTaskGoesOnWhenOthersWaitForItsLock() {
    Scheduler scheduler = new Scheduler(1);
    StatementControl holder = statement(scheduler, 1);
    Object shared = new Object();
    CompletableFuture<Boolean> locked = new CompletableFuture<>();
    AtomicInteger waiting = new AtomicInteger();
    Runnable holding =
        () -> {
          synchronized (shared) {
            locked.complete(true);
            while (waiting.get() == 0) {
              YieldPoint.pass();
            }
          }
        };
    Runnable wanting =
        () -> {
          waiting.incrementAndGet();
          synchronized (shared) {
            waiting.incrementAndGet();
          }
        };
    holder.execute(holding);
    locked.join();

    assertThat(CompletableFuture.runAsync(wanting, statement(scheduler, 1)))
        .succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void aRequestIsDowngradedByTheShareOfThreadsThatThePoolLacks() {
    assertThat(Stream.of(8, 10, 11, 16, 31, 32).map(degree -> ActivityCounter.ofRequest(degree, 8)))
        .containsExactly(
            ActivityCounter.NOT_DOWNGRADED,
            ActivityCounter.DOWNGRADED_1_TO_25,
            ActivityCounter.DOWNGRADED_25_TO_50,
            ActivityCounter.DOWNGRADED_50_TO_75,
            ActivityCounter.DOWNGRADED_50_TO_75,
            ActivityCounter.DOWNGRADED_75_TO_99);
    assertThat(ActivityCounter.ofRequest(2, 1)).isEqualTo(ActivityCounter.DOWNGRADED_TO_SERIAL);
  }

  @Test
  void aStatementGetsNoMoreThreadsThanItMayHave() {
    Executor executor = statement(new Scheduler(4), 1);
    AtomicInteger running = new AtomicInteger();
    List<CompletableFuture<Integer>> seen =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          int together = running.incrementAndGet();
                          LockSupport.parkNanos(1000);
                          running.decrementAndGet();
                          return together;
                        },
                        executor))
            .limit(500)
            .toList();

    assertThat(seen.stream().map(CompletableFuture::join)).containsOnly(1);
  }
}
