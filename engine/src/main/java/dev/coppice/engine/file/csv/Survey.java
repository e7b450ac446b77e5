package dev.coppice.engine.file.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.coppice.engine.schedule.StatementControl;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file a second time, as far as it takes to settle how a column is written. Most files
 * never need it, or settle it in their first chunk.
 */
final class Survey implements AutoCloseable {
  private final Shape shape;
  private final Supplier<RecordSource> opener;
  private final StatementControl control;

  /** By field, for those that have a spelling. */
  private final Map<Integer, Evidence> evidence = new HashMap<>();

  private @Nullable RecordSource source;
  private boolean ended;

  Survey(
      Map<Integer, Spelling> spellings,
      Shape shape,
      Supplier<RecordSource> opener,
      StatementControl control) {
    this.shape = shape;
    this.opener = opener;
    this.control = control;
    spellings.forEach((field, spelling) -> evidence.put(field, new Evidence(spelling)));
  }

  /** By field, what is known so far. */
  Map<Integer, Verdict> verdicts() {
    return Map.copyOf(Maps.transformValues(evidence, this::verdictOn));
  }

  /** A column that shows nothing by itself follows the others of its kind, if they agree. */
  private Verdict verdictOn(Evidence column) {
    int open = column.likeliest();
    if (ended && !Evidence.isOnlyOne(open) && !column.isMixed()) {
      int common =
          evidence.values().stream()
              .filter(other -> other.spelling().getClass() == column.spelling().getClass())
              .filter(other -> other.spelling().conventions() == column.spelling().conventions())
              .mapToInt(Evidence::likeliest)
              .reduce(open, (one, other) -> one & other);
      open = common == 0 ? open : common;
    }
    return new Verdict(
        column.spelling(),
        open,
        ended || Evidence.isOnlyOne(open),
        shape.impliesPoint(),
        column.hasPlainValues());
  }

  /** Reads on until the verdict on a field is final. A verdict that is final never changes. */
  void settle(int field) {
    source = source == null ? opener.get() : source;
    while (!ended && !Evidence.isOnlyOne(requireNonNull(evidence.get(field)).likeliest())) {
      control.check();
      Chunk chunk = source.next();
      ended = chunk == null;
      if (chunk != null) {
        Records records = new Records(chunk, shape);
        evidence.forEach(
            (each, column) -> {
              if (!Evidence.isOnlyOne(column.likeliest())) {
                column.add(records.cells(each));
              }
            });
      }
    }
  }

  @Override
  public void close() {
    if (source != null) {
      source.close();
    }
  }
}
