package dev.coppice.engine.command;

import com.google.common.primitives.ImmutableIntArray;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * Consecutive entries of a JDBC batch that run one statement, with their bound values in columns.
 *
 * @param first how many entries of the batch come before them
 */
public record BatchPage(ParsedStatement parsed, int first, int size, List<Group> groups) {
  /**
   * The entries whose values have the same types. A NULL may be in a column of any type.
   *
   * @param entries their places in the page, ascending
   * @param values a row for each of them
   */
  public record Group(List<DataType> types, ImmutableIntArray entries, Supplier<Batch> values) {}

  /** The values of each entry, in order. */
  public List<List<Literal>> binds() {
    List<List<Literal>> binds = new ArrayList<>(Collections.nCopies(size, List.of()));
    for (Group group : groups) {
      Batch values = group.values().get();
      for (int row = 0; row < values.size(); row++) {
        List<Literal> entry = new ArrayList<>();
        for (Vector column : values.columns()) {
          entry.add(
              new Literal(column.get(row), column.isNull(row) ? DataType.NULL : column.type()));
        }
        binds.set(group.entries().get(row), entry);
      }
    }
    return binds;
  }

  /** The failure, naming the entry at a place in this page. */
  public CoppiceException atEntry(int entry, CoppiceException failure) {
    return failure.at("batch entry " + (first + entry + 1));
  }
}
