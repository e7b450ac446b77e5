package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.FileColumn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One of the files that a name in FROM stands for.
 *
 * @param places for each of its columns, the place among those of all the files
 * @param folders those that give it a column, by that column's place
 */
record SourceFile(
    FileSchema schema, List<Integer> places, Map<Integer, HivePartitions.Folder> folders) {
  /** Its own column at a place among all, if it has that. */
  @Nullable FileColumn columnAt(int place) {
    int position = places.indexOf(place);
    return position < 0 ? null : schema.columns().get(position);
  }

  boolean has(int place) {
    return places.contains(place) || folders.containsKey(place);
  }

  long rowCount() {
    return schema.contents().rowCount();
  }

  /** As {@code year=2024/month=6}, or a dot if it has no such folder. */
  String folderName() {
    return folders.isEmpty()
        ? "."
        : new TreeMap<>(folders)
            .values().stream()
                .map(
                    folder ->
                        folder.key() + "=" + Objects.requireNonNullElse(folder.value(), "NULL"))
                .collect(Collectors.joining("/"));
  }
}
