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
  interface Getter<T, V> {
    @Nullable V apply(T subject);
  }

  private final List<Column> columns = new ArrayList<>();

  /** Each makes the vectors of one column, or of several. */
  private final List<Function<List<? extends @Nullable T>, List<Vector>>> builders =
      new ArrayList<>();

  SystemView<T> text(String name, Getter<T, Object> getter) {
    return column(name, DataType.TEXT, getter);
  }

  /** The getter returns the key of an object, and the column shows its name without the schema. */
  SystemView<T> name(String name, Function<T, String> getter) {
    return text(name, subject -> QualifiedNames.nameOf(getter.apply(subject)));
  }

  SystemView<T> yesOrNo(String name, Predicate<T> test) {
    return text(name, subject -> test.test(subject) ? "YES" : "NO");
  }

  SystemView<T> flag(String name, Predicate<T> test) {
    return text(name, subject -> test.test(subject) ? "Y" : "N");
  }

  /** The getter returns any whole {@link Number}. */
  SystemView<T> count(String name, Getter<T, Object> getter) {
    return column(
        name,
        DataType.BIGINT,
        subject ->
            getter.apply(subject) instanceof Number number
                ? Long.valueOf(number.longValue())
                : null);
  }

  SystemView<T> column(String name, DataType type, Getter<T, Object> getter) {
    columns.add(new Column(name, type, true));
    builders.add(subjects -> List.of(Vectors.of(type, mapped(subjects, getter))));
    return this;
  }

  /** Adds a group of columns that several views share. */
  SystemView<T> include(SystemView<T> other) {
    return include(other, subject -> subject);
  }

  /** The same for columns about something else. They are NULL where the getter gives null. */
  <U> SystemView<T> include(SystemView<U> other, Getter<T, U> getter) {
    columns.addAll(other.columns);
    builders.add(subjects -> other.rowsOf(mapped(subjects, getter)).columns());
    return this;
  }

  private <U> List<@Nullable U> mapped(List<? extends @Nullable T> subjects, Getter<T, U> getter) {
    List<@Nullable U> values = new ArrayList<>(subjects.size());
    for (T subject : subjects) {
      values.add(subject == null ? null : getter.apply(subject));
    }
    return values;
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  Batch rowsOf(List<? extends @Nullable T> subjects) {
    List<Vector> vectors = new ArrayList<>();
    builders.forEach(builder -> vectors.addAll(builder.apply(subjects)));
    return new Batch(vectors, subjects.size());
  }
}
