package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.assertFails;
import static dev.coppice.engine.expression.Sql.cast;
import static dev.coppice.engine.expression.Sql.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.time.Duration;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CastsTest {
  private static Expression assign(Object value, DataType type) {
    return new Cast(Sql.of(value), type, "T.C");
  }

  @Test
  void textBecomesValues() {
    assertThat(text(cast(" -1.005 ", DataType.decimal(5, 2)))).isEqualTo("-1.01");
    assertThat(text(cast("1.5e2", DataType.INTEGER))).isEqualTo("150");
    assertThat(text(cast("1e-999999999", DataType.INTEGER))).isEqualTo("0");
    assertThat(text(cast("-inf", DataType.DOUBLE))).isEqualTo("-Infinity");
    assertThat(text(cast(" Yes", DataType.BOOLEAN))).isEqualTo("true");
    assertThat(text(cast("2007-1-5T13:45", DataType.TIMESTAMP))).isEqualTo("2007-01-05 13:45:00");
    for (String bad : List.of("", ".", "-", "1 2", "1e", "1d", "0x10", "١")) {
      assertFails(cast(bad, DataType.NUMBER), ErrorCode.INVALID_NUMBER);
      assertFails(cast(bad, DataType.DOUBLE), ErrorCode.INVALID_NUMBER);
      assertFails(cast(bad, DataType.DATE), ErrorCode.INVALID_DATE);
    }
    assertFails(cast("1e999999999", DataType.NUMBER), ErrorCode.OVERFLOW);
    assertFails(cast("1e999", DataType.DOUBLE), ErrorCode.OVERFLOW);
  }

  @Test
  void numbersShowTheirDeclaredPlaces() {
    assertThat(text(cast(cast(5, DataType.decimal(5, 2)), DataType.TEXT))).isEqualTo("5.00");
    assertThat(text(cast(cast("0.50", DataType.NUMBER), DataType.TEXT))).isEqualTo("0.5");
    assertThat(text(cast(1e10, DataType.TEXT))).isEqualTo("10000000000");
  }

  @Test
  void aCastCutsWhatAnAssignmentRefuses() {
    assertThat(text(cast("Łódź", DataType.varchar(2)))).isEqualTo("Łó");
    assertThat(text(assign("Łódź", DataType.varchar(4)))).isEqualTo("Łódź");
    assertFails(
        assign("Łódź", DataType.varchar(3)),
        ErrorCode.TEXT_TOO_LONG,
        "T.C",
        "actual: 4",
        "maximum: 3");
    assertFails(cast(1234, DataType.varchar(3)), ErrorCode.TEXT_TOO_LONG);
    assertThat(text(cast(Sql.NOW, DataType.DATE))).isEqualTo("2024-02-29");
    assertFails(
        assign(Sql.NOW, DataType.DATE), ErrorCode.TIME_OF_DAY_IN_DATE, "T.C", "TIMESTAMP", "TRUNC");
    assertFails(
        assign(1000, DataType.decimal(5, 2)),
        ErrorCode.NUMBER_TOO_LARGE,
        "T.C",
        "1000",
        "DECIMAL(5,2)");
    assertFails(assign(1, DataType.decimal(2, 2)), ErrorCode.NUMBER_TOO_LARGE);
  }

  @Test
  void wholeColumnsAreAssignedAndWidened() {
    Vector text = Vectors.of(DataType.TEXT, Arrays.asList("32767", null, "32768"));
    assertThat(Sql.values(Conversions.assign(text, DataType.INTEGER, "T.C")))
        .containsExactly(32767L, null, 32768L);
    assertFails(
        () -> Conversions.assign(text, DataType.SMALLINT, "T.C"),
        ErrorCode.NUMBER_TOO_LARGE,
        "T.C",
        "32768");
    assertThat(Conversions.widen(Vectors.repeat(DataType.NULL, null, 2), DataType.TEXT))
        .isInstanceOf(TextVector.class);
    assertThat(
            Conversions.widen(
                    Vectors.repeat(DataType.DAY_INTERVAL, Period.ofDays(2), 1),
                    DataType.TIME_INTERVAL)
                .get(0))
        .isEqualTo(Duration.ofDays(2));
  }
}
