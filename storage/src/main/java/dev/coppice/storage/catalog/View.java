package dev.coppice.storage.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named query.
 *
 * @param text the query, which is bound anew wherever the view is used
 * @param columns the names of the query's columns, in order
 * @param schema the one in which the text's unqualified names are resolved
 * @param columnComments by column name
 */
public record View(
    String name,
    String text,
    List<String> columns,
    String schema,
    @Nullable String comment,
    Map<String, String> columnComments) {
  public View(String name, String text, List<String> columns, String schema) {
    this(name, text, columns, schema, null, Map.of());
  }
}
