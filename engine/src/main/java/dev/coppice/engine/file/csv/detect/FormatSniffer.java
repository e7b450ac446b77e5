package dev.coppice.engine.file.csv.detect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.file.csv.read.CsvLayout;
import dev.coppice.engine.file.csv.value.Notation;
import dev.coppice.engine.file.csv.value.NotationChoice;
import dev.coppice.engine.file.csv.value.NotationEvidence;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the date order or decimal separator of a column, by reading the file a second time as far
 * as that takes. Most files never need it, or settle it in their first chunk.
 */
public final class FormatSniffer implements AutoCloseable {
  private final CsvLayout layout;
  private final Supplier<Chunker> opener;

  /** By field, for those that have a notation. */
  private final Map<Integer, NotationEvidence> evidence = new HashMap<>();

  private @Nullable Chunker source;
  private boolean ended;

  public FormatSniffer(
      Map<Integer, Notation> notations, CsvLayout layout, Supplier<Chunker> opener) {
    this.layout = layout;
    this.opener = opener;
    notations.forEach((field, notation) -> evidence.put(field, new NotationEvidence(notation)));
  }

  /** By field, what is known so far. */
  public Map<Integer, NotationChoice> choices() {
    return Map.copyOf(Maps.transformValues(evidence, this::choiceOn));
  }

  /** A column that shows nothing by itself follows the others of its kind, if they agree. */
  private NotationChoice choiceOn(NotationEvidence column) {
    int open = column.likeliest();
    if (ended && !column.isSettled() && !column.isMixed()) {
      int common =
          evidence.values().stream()
              .filter(other -> other.notation().getClass() == column.notation().getClass())
              .filter(other -> other.notation().conventions() == column.notation().conventions())
              .mapToInt(NotationEvidence::likeliest)
              .reduce(open, (one, other) -> one & other);
      open = common == 0 ? open : common;
    }
    boolean isFinal = ended || column.isSettled();
    return new NotationChoice(
        column.notation(), open, isFinal, layout.impliesPoint(), column.hasPlainValues());
  }

  /** Reads on until the choice for a field is final. A choice that is final never changes. */
  public void settle(int field) {
    source = source == null ? opener.get() : source;
    while (!ended && !requireNonNull(evidence.get(field)).isSettled()) {
      YieldPoint.pass();
      Chunk chunk = source.next();
      ended = chunk == null;
      if (chunk != null) {
        ChunkRecords records = new ChunkRecords(chunk, layout);
        Maps.filterValues(evidence, column -> !column.isSettled())
            .forEach((each, column) -> column.add(records.cells(each)));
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
