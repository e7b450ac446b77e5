package dev.coppice.storage.catalog.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class QualifiedNamesTest {
  @Test
  void everySchemaAndNameHasItsOwnKey() {
    List<String> parts = List.of("MAIN", "A", "B", "A.B", "\"A.B\"", "\"", ".", "A\".\"B", "a b");
    Set<String> keys = new HashSet<>();
    for (String schema : parts) {
      for (String name : parts) {
        String key = QualifiedNames.key(schema, name);
        assertThat(List.of(QualifiedNames.schemaOf(key), QualifiedNames.nameOf(key)))
            .containsExactly(schema, name);
        assertThat(keys.add(key)).as(key).isTrue();
      }
    }
    assertThat(keys).contains("A", "A.B", "\"A.B\"");
  }
}
