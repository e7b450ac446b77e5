package dev.coppice.engine.file;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some neighbouring rows of a file.
 *
 * @param rows at exactly the target's types. What could not be converted is NULL.
 * @param lineOf a row's line, or in a file without lines its number, from 1
 * @param textOf a row as the file has it
 * @param faults the first of each row that has one, by row
 * @param unread the records among them that made no row at all
 */
public record FileBatch(
    Batch rows,
    IntToLongFunction lineOf,
    IntFunction<String> textOf,
    Map<Integer, Fault> faults,
    List<Reject> unread) {

  /** What is wrong with a row. It keeps no exception, as a batch may have a hundred thousand. */
  public record Fault(@Nullable String column, ErrorCode code, String message) {
    public Fault(@Nullable String column, CoppiceException cause) {
      this(column, cause.code(), requireNonNull(cause.getMessage()));
    }

    public CoppiceException cause() {
      return new CoppiceException(code, message);
    }
  }

  /** A row that is not loaded. */
  public record Reject(long line, Fault fault, String text) {}

  /** All that is left out of it if its rows have these faults, in the file's order. */
  public List<Reject> rejects(Map<Integer, Fault> found) {
    List<Reject> all = new ArrayList<>(unread);
    found.forEach(
        (row, fault) -> all.add(new Reject(lineOf.applyAsLong(row), fault, textOf.apply(row))));
    all.sort(Comparator.comparingLong(Reject::line));
    return all;
  }
}
