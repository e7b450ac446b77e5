package dev.coppice.planner.statement;

import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of COPY or of a file in FROM, by name in upper case.
 *
 * @param values a word is in upper case too, and an option with no value has {@code TRUE}
 * @param lists the options that list columns
 */
public record FileOptions(Map<String, String> values, Map<String, List<Listed>> lists) {
  /** A column of a file, as a statement names it. */
  public record Listed(String name, @Nullable DataType type) {}
}
