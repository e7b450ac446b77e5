package dev.coppice.engine.file.csv.detect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.CsvLayout;
import dev.coppice.engine.file.csv.read.RecordSource;
import dev.coppice.engine.file.csv.value.Notation;
import dev.coppice.engine.file.csv.value.NotationChoice;
import dev.coppice.engine.file.csv.value.NotationEvidence;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file a second time, as far as it takes to settle how a column is written. Most files
 * never need it, or settle it in their first chunk.
 */
public final class FormatSniffer implements AutoCloseable {
  private final CsvLayout shape;
  private final Supplier<RecordSource> opener;

  /** By field, for those that have a spelling. */
  private final Map<Integer, NotationEvidence> evidence = new HashMap<>();

  private @Nullable RecordSource source;
  private boolean ended;

  public FormatSniffer(
      Map<Integer, Notation> spellings, CsvLayout shape, Supplier<RecordSource> opener) {
    this.shape = shape;
    this.opener = opener;

    spellings.forEach((field, spelling) -> evidence.put(field, new NotationEvidence(spelling)));
  }

  /** By field, what is known so far. */
  public Map<Integer, NotationChoice> verdicts() {
    return Map.copyOf(Maps.transformValues(evidence, this::verdictOn));
  }

  /** A column that shows nothing by itself follows the others of its kind, if they agree. */
  private NotationChoice verdictOn(NotationEvidence column) {
    int open = column.likeliest();
    if (ended && !NotationEvidence.isOnlyOne(open) && !column.isMixed()) {
      int common =
          evidence.values().stream()
              .filter(other -> other.spelling().getClass() == column.spelling().getClass())
              .filter(other -> other.spelling().conventions() == column.spelling().conventions())
              .mapToInt(NotationEvidence::likeliest)
              .reduce(open, (one, other) -> one & other);
      open = common == 0 ? open : common;
    }
    return new NotationChoice(
        column.spelling(),
        open,
        ended || NotationEvidence.isOnlyOne(open),
        shape.impliesPoint(),
        column.hasPlainValues());
  }

  /** Reads on until the verdict on a field is final. A verdict that is final never changes. */
  public void settle(int field) {
    source = source == null ? opener.get() : source;
    while (!ended && !NotationEvidence.isOnlyOne(requireNonNull(evidence.get(field)).likeliest())) {
      YieldPoint.pass();
      Chunk chunk = source.next();
      ended = chunk == null;
      if (chunk != null) {
        ChunkRecords records = new ChunkRecords(chunk, shape);
        evidence.forEach(
            (each, column) -> {
              if (!NotationEvidence.isOnlyOne(column.likeliest())) {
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
