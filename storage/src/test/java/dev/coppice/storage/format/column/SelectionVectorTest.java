package dev.coppice.storage.format.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionVectorTest {
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.0001, 0.01, 0.06, 0.13, 0.5, 0.99, 1})
  void listsExactlyTheMarkedRows(double density) {
    Random random = new Random(1);
    for (int capacity : new int[] {64, 192, 1024}) {
      int rowCount = 1 + random.nextInt(30_000);
      BitSet marked = new BitSet();
      for (int row = 0; row < rowCount; row++) {
        marked.set(row, random.nextDouble() < density);
      }
      long[] marks = Arrays.copyOf(marked.toLongArray(), (rowCount + 63) / 64);

      List<Integer> listed = new ArrayList<>();
      SelectionVector rows = new SelectionVector(capacity);
      for (int from = 0; from < rowCount; ) {
        from = rows.setMarked(marks, from, rowCount);
        assertThat(rows.size()).isLessThanOrEqualTo(capacity);
        for (int position = 0; position < rows.size(); position++) {
          listed.add(rows.row(position));
        }
      }
      assertThat(listed).isEqualTo(marked.stream().boxed().toList());
    }
  }
}
