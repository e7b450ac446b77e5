package dev.coppice.engine.expression;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;

/** Places a constant among the values of a discrete type, so that rows are tested as they are. */
final class DiscreteConstant {
  private DiscreteConstant() {}

  /** Whether values of the second type have a place on the number line of the first. */
  static boolean shareLine(DataType column, DataType constant) {
    return (column.isExactNumber() && constant.isExactNumber())
        || (column.isDatetime() && constant.isDatetime());
  }

  /** How many of the type's units the value is. It may fall between two. */
  static BigDecimal of(Object value, DataType type) {
    return Values.toNumber(value, type).movePointRight(type.scale());
  }
}
