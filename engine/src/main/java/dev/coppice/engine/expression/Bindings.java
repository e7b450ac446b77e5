package dev.coppice.engine.expression;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.function.KernelArguments;
import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.text.PreparedTexts;
import dev.coppice.engine.runtime.memory.BoundedCache;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed for one run of a statement, but not in its plan.
 *
 * @param parameters the bound values, in the form that {@link Values} describes
 * @param now the clock, read once, in the session's zone
 * @param shared the first rows, two if there are that many, of the subqueries computed so far, by
 *     id. Asking for those of one that failed raises its error.
 * @param needsRechecks set once a lenient test has failed. Until then they have all been exact.
 * @param cache where evaluators keep results from batch to batch
 */
public record Bindings(
    List<@Nullable Object> parameters,
    LocalDateTime now,
    SessionContext session,
    Snapshot catalog,
    Map<Integer, Supplier<Batch>> shared,
    AtomicBoolean needsRechecks,
    BoundedCache cache) {
  public Bindings(List<@Nullable Object> parameters, LocalDateTime now) {
    this(parameters, now, SessionContext.defaults(), new Snapshot(0, Map.of()));
  }

  public Bindings(
      List<@Nullable Object> parameters,
      LocalDateTime now,
      SessionContext session,
      Snapshot catalog) {
    this(parameters, now, session, catalog, Map.of(), new AtomicBoolean(), new BoundedCache());
  }

  public Bindings withShared(int id, Supplier<Batch> rows) {
    Map<Integer, Supplier<Batch>> more = new HashMap<>(shared);
    more.put(id, rows);
    return new Bindings(parameters, now, session, catalog, more, needsRechecks, cache);
  }

  public Bindings withCache(BoundedCache other) {
    return new Bindings(parameters, now, session, catalog, shared, needsRechecks, other);
  }

  KernelArguments argumentsOf(List<Vector> vectors, int size, DataType type, PreparedTexts memory) {
    return new KernelArguments(vectors, size, type, now, session, catalog, memory);
  }

  Evaluator valueOf(SharedValue value) {
    Vector column;
    try {
      column = requireNonNull(shared.get(value.id())).get().column(value.position());
    } catch (CoppiceException failure) {
      return Evaluators.of(
          value.type(),
          batch -> {
            throw failure;
          });
    }
    return Evaluators.of(
        column.type(),
        batch -> {
          if (column.size() > 1) {
            throw NumericRange.moreThanOneRow();
          }
          return column.size() == 0
              ? Vectors.repeat(column.type(), null, batch.size())
              : column.take(new int[batch.size()], batch.size());
        });
  }
}
