package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one call makes of its text arguments, such as masks or patterns, for one thread. A thing is
 * made again only at a row where the texts change. If they are constants, or the first has few
 * entries as a small table's column does, it is made just once for each entry.
 */
public final class PreparedTexts {
  private static final int MOST_ENTRIES = 128;

  private @Nullable Class<?> maker;
  private List<TextArray> sources = List.of();
  private Map<Integer, Object> made = new HashMap<>();

  /** What is made for each row of a batch. */
  public <T> IntFunction<T> of(List<TextVector> texts, IntFunction<T> prepare) {
    boolean constant = texts.stream().allMatch(text -> text.entryCount() == 1);
    boolean few =
        constant
            || (texts.stream().skip(1).allMatch(text -> text.entryCount() == 1)
                && texts.get(0).entryCount() <= MOST_ENTRIES);
    Map<Integer, Object> known = few ? recall(texts, prepare.getClass()) : Map.of();
    return new IntFunction<>() {
      private @Nullable T prepared;
      private int preparedAt;

      @Override
      @SuppressWarnings("unchecked") // The same code made it.
      public T apply(int row) {
        if (prepared == null || !(constant || areSame(texts, preparedAt, row))) {
          int entry = constant ? 0 : texts.get(0).codes()[row];
          prepared =
              few
                  ? (T) known.computeIfAbsent(entry, unused -> prepare.apply(row))
                  : prepare.apply(row);
          preparedAt = row;
        }
        return prepared;
      }
    };
  }

  /** What the same code has made of the same entries. */
  private Map<Integer, Object> recall(List<TextVector> texts, Class<?> code) {
    List<TextArray> entries = texts.stream().map(TextVector::entries).toList();
    if (maker != code || !sources.equals(entries)) {
      made = new HashMap<>();
      maker = code;
      sources = entries;
    }
    return made;
  }

  private static boolean areSame(List<TextVector> texts, int row, int otherRow) {
    for (TextVector text : texts) {
      if (text.codes()[row] != text.codes()[otherRow] && text.compare(row, text, otherRow) != 0) {
        return false;
      }
    }
    return true;
  }
}
