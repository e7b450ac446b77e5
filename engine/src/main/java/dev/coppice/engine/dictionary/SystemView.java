package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a view, each with the way to get its value from the object that a row is about.
 *
 * @param <T> what a row is about
 */
final class SystemView<T> {
  private final List<Column> columns = new ArrayList<>();
  private final List<Function<T, @Nullable Object>> getters = new ArrayList<>();

  SystemView<T> text(String name, Function<T, @Nullable Object> getter) {
    return column(name, DataType.TEXT, getter);
  }

  /** The getter returns the key of an object, and the column shows its name without the schema. */
  SystemView<T> name(String name, Function<T, String> getter) {
    return text(name, subject -> QualifiedNames.nameOf(getter.apply(subject)));
  }

  SystemView<T> yesOrNo(String name, Predicate<T> test) {
    return text(name, subject -> test.test(subject) ? "YES" : "NO");
  }

  /** The getter returns any whole {@link Number}. */
  SystemView<T> count(String name, Function<T, @Nullable Object> getter) {
    return column(
        name,
        DataType.BIGINT,
        subject ->
            getter.apply(subject) instanceof Number number
                ? Long.valueOf(number.longValue())
                : null);
  }

  SystemView<T> column(String name, DataType type, Function<T, @Nullable Object> getter) {
    columns.add(new Column(name, type, true));
    getters.add(getter);
    return this;
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  Batch rowsOf(List<T> subjects) {
    List<Vector> vectors = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      List<@Nullable Object> values = new ArrayList<>(subjects.size());
      for (T subject : subjects) {
        values.add(getters.get(column).apply(subject));
      }
      vectors.add(Vectors.of(columns.get(column).type(), values));
    }
    return new Batch(vectors, subjects.size());
  }
}
