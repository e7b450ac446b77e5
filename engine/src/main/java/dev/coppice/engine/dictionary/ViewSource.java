package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.function.Function;

/**
 * A view's columns, and the way to its rows.
 *
 * @param <S> what the rows are drawn from
 */
record ViewSource<S>(List<Column> columns, Function<S, Batch> rows) {
  static <S, T> ViewSource<S> of(SystemView<T> view, Function<S, List<T>> subjects) {
    return new ViewSource<>(view.columns(), state -> view.rowsOf(subjects.apply(state)));
  }

  /** The same view, drawn from a part of something larger. */
  <W> ViewSource<W> within(Function<W, S> part) {
    return new ViewSource<>(columns, rows.compose(part));
  }
}
