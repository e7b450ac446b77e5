package dev.coppice.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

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
  private static StatementControl statement(int threads) {
    return new StatementControl(threads, new MemoryBudget(1 << 20));
  }

  @Test
  void aNewStatementPassesTheQueueOfABusyOne() {
    Scheduler scheduler = new Scheduler(1);
    Executor busy = scheduler.executor(statement(1));
    List<String> order = Collections.synchronizedList(new ArrayList<>());
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    busy.execute(gate::join);
    CompletableFuture<?> last = CompletableFuture.runAsync(() -> order.add("busy"), busy);
    scheduler.executor(statement(1)).execute(() -> order.add("new"));

    gate.complete(true);
    last.join();

    assertThat(order).containsExactly("new", "busy");
  }

  @Test
  void aStatementGetsNoMoreThreadsThanItMayHave() {
    Executor executor = new Scheduler(4).executor(statement(1));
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
