package dev.coppice.storage.core.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every type that is held as a long must keep to, a new one included. */
class TypeKindTest {
  static Stream<TypeKind> longKinds() {
    return Stream.of(TypeKind.values())
        .filter(kind -> kind.physicalType() == PhysicalType.LONG && kind != TypeKind.NULL);
  }

  @ParameterizedTest
  @MethodSource("longKinds")
  void theEndsOfTheRangeSurviveVectorsAndTheLog(TypeKind kind) {
    DataType type = DataType.of(kind);
    Object least = kind.fromUnits(kind.least());
    Object greatest = kind.fromUnits(kind.greatest());

    assertThat(Values.compare(least, greatest)).isNegative();
    assertThat(Values.toUnits(greatest, type)).isEqualTo(kind.greatest());
    for (Object value : List.of(least, greatest)) {
      assertThat(Vectors.repeat(type, value, 1).get(0)).isEqualTo(value);
      if (kind.isStorable()) {
        BinaryEncoder out = new BinaryEncoder();
        ValueCodec.write(out, value);
        assertThat(ValueCodec.read(new BinaryDecoder(out.toBuffer()))).isEqualTo(value);
      }
    }
  }
}
