package dev.coppice.tests.differential;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A statement in which {@code #n} stands for the bound value at index n.
 *
 * @param ordered whether its ORDER BY fixes the order of all rows
 */
record Template(String text, List<Object> values, boolean ordered) {
  private static final Pattern BIND = Pattern.compile("#(\\d+)");

  String withMarkers() {
    return BIND.matcher(text).replaceAll("?");
  }

  /** The values for the markers, in the order of the text. */
  List<Object> binds() {
    return BIND.matcher(text)
        .results()
        .map(bind -> values.get(Integer.parseInt(bind.group(1))))
        .toList();
  }

  /** For DuckDB, which would round a bound value to the type of the column beside it. */
  String withLiterals() {
    return BIND.matcher(text)
        .replaceAll(bind -> Domain.literal(values.get(Integer.parseInt(bind.group(1)))));
  }
}
