package dev.coppice.storage.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextArrayTest {
  private static final List<String> LETTERS = List.of("\0", "a", "aaaa", "aaaaaaa", "b", "é");

  @Test
  void entriesCompareAsTheirBytesWhateverFollowsThem() {
    Random random = new Random(1);
    String[] texts = Stream.generate(() -> draw(random)).limit(300).toArray(String[]::new);
    TextArray all = TextArray.of(texts);
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      TextArray alone = new TextArray(bytes, new int[] {0, bytes.length}, 1);
      for (int entry = 0; entry < texts.length; entry++) {
        int expected = Integer.signum(Arrays.compareUnsigned(texts[entry].getBytes(UTF_8), bytes));
        assertThat(Integer.signum(all.compare(entry, alone, 0))).isEqualTo(expected);
        assertThat(Integer.signum(alone.compare(0, all, entry))).isEqualTo(-expected);
      }
    }
  }

  @Test
  void findsTheEntryOfAByteAmongEmptyOnes() {
    TextArray text = TextArray.of("", "ab", "", "", "c", "");
    assertThat(Stream.of(0, 1, 2).map(text::entryAt)).containsExactly(1, 1, 4);
  }

  private static String draw(Random random) {
    return random
        .ints(random.nextInt(5), 0, LETTERS.size())
        .mapToObj(LETTERS::get)
        .collect(Collectors.joining());
  }
}
