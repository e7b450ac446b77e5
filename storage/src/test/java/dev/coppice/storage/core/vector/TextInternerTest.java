package dev.coppice.storage.core.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextInternerTest {
  @Test
  void everyByteAndTheLengthCount() {
    List<String> texts = new ArrayList<>();
    for (int length = 0; length < 100; length++) {
      texts.add("\0".repeat(length));
      for (int at = 0; at < length; at++) {
        texts.add("\0".repeat(at) + "x" + "\0".repeat(length - at - 1));
      }
    }
    TextArray array = TextArray.of(texts.toArray(String[]::new));
    assertThat(IntStream.range(0, array.size()).mapToLong(array::hash)).doesNotHaveDuplicates();
    assertNumberedInOrder(texts);
  }

  /** So many texts outgrow the cache, and some of them share the half of a hash that a slot has. */
  @Test
  void manyTextsStayApart() {
    for (int length : new int[] {0, 9, 24, 60}) {
      String padding = "-".repeat(length / 2);
      assertNumberedInOrder(
          IntStream.range(100_000, 300_000).mapToObj(n -> padding + n + padding).toList());
    }
  }

  private static void assertNumberedInOrder(List<String> texts) {
    TextVector vector =
        TextVector.plain(DataType.TEXT, TextArray.of(texts.toArray(String[]::new)), null);
    TextInterner interner = new TextInterner();
    int[] ids = RowNumbers.range(0, texts.size());
    assertThat(new TextInterner.Translator(interner).intern(vector)).isEqualTo(ids);
    assertThat(new TextInterner.Translator(interner).find(vector)).isEqualTo(ids);
    assertThat(interner.entries().string(ids.length - 1)).isEqualTo(texts.get(ids.length - 1));
  }
}
