package dev.coppice.engine.file;

import dev.coppice.planner.statement.FileOptions;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.BitSet;
import java.util.List;

/** The columns of its files that a COPY is told to leave out. */
public final class IgnoredColumns {
  private final LoadTarget names;
  private final BitSet met = new BitSet();
  private final List<Integer> positions;

  public IgnoredColumns(List<FileOptions.Listed> listed) {
    if (listed.stream().anyMatch(each -> each.type() != null)) {
      throw new CoppiceException(ErrorCode.INVALID_SETTING, "IGNORE takes names without types");
    }
    List<String> given = listed.stream().map(FileOptions.Listed::name).toList();
    names = LoadTarget.ofNames(given);
    positions =
        given.stream()
            .filter(name -> name.matches("COLUMN[1-9]\\d{0,3}"))
            .map(name -> Integer.parseInt(name.substring("COLUMN".length())) - 1)
            .sorted()
            .toList();
  }

  /** Whether a file's column is among them, by its name or as COLUMN1, COLUMN2 and so on. */
  public boolean has(String name, int position) {
    return has(name) || has(FileColumn.nameAt(position));
  }

  public boolean has(String name) {
    int place = names.placeOf(name);
    if (place != LoadTarget.UNKNOWN) {
      met.set(place);
    }
    return place != LoadTarget.UNKNOWN;
  }

  /** Those that are given by position, in rising order. */
  List<Integer> positions() {
    return positions;
  }

  /** A misspelt name would let the column in. */
  public void requireAllMet() {
    int place = met.nextClearBit(0);
    if (place < names.columns().size()) {
      throw new CoppiceException(
          ErrorCode.NO_SUCH_COLUMN,
          "IGNORE names %s, which no file has".formatted(names.columns().get(place).name()));
    }
  }
}
