package dev.coppice.engine.function;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;

/** What a parameter takes, and the type in which the kernel gets it. Each takes a bare NULL. */
enum ParameterType {
  ANY("value"),
  /** Anything, cast to the type that holds all the arguments. */
  ALIKE("value"),
  BOOLEAN("boolean"),
  INTEGER("integer"),
  /** An integer or a decimal, cut to a BIGINT. */
  WHOLE("integer"),
  /** Any number, as an exact one. */
  AMOUNT("number"),
  /** Any number, as it is. */
  NUMBER("number"),
  /** An integer or a decimal, at its working scale. */
  EXACT("number"),
  /** Any number, cut to a BIGINT: a count or a position. */
  COUNT("number"),
  /** Any number. */
  DOUBLE("number"),
  TEXT("text"),
  /** Anything, cast to text. */
  PRINTABLE("text"),
  DATE("date"),
  /** A date or a timestamp. */
  TIMESTAMP("date"),
  MONTHS("interval"),
  DAYS("interval"),
  /** An interval of days or of time, or a difference of timestamps. */
  TIME("interval");

  private final String description;

  ParameterType(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  boolean admits(DataType type) {
    return type.kind() == TypeKind.NULL
        || switch (this) {
          case INTEGER -> type.isInteger();
          case BOOLEAN -> type.kind() == TypeKind.BOOLEAN;
          case WHOLE, EXACT -> type.isExactNumber();
          case AMOUNT, NUMBER, COUNT, DOUBLE -> type.isNumber();
          case TEXT -> type.isText();
          case ANY, ALIKE, PRINTABLE -> true;
          case DATE -> type.kind() == TypeKind.DATE;
          case TIMESTAMP -> type.isDatetime();
          case MONTHS -> type.kind() == TypeKind.MONTH_INTERVAL;
          case DAYS -> type.kind() == TypeKind.DAY_INTERVAL;
          case TIME ->
              type.kind() == TypeKind.DAY_INTERVAL
                  || type.kind() == TypeKind.TIME_INTERVAL
                  || type.kind() == TypeKind.DAYS;
        };
  }

  /** The type by which it is listed; NULL for any. */
  DataType typical() {
    return switch (this) {
      case AMOUNT, NUMBER, EXACT -> DataType.NUMBER;
      case INTEGER -> DataType.BIGINT;
      default -> target(DataType.NULL);
    };
  }

  DataType target(DataType given) {
    return switch (this) {
      case INTEGER, EXACT -> given.isExactNumber() ? given : DataType.INTEGER;
      case ANY, ALIKE -> given;
      case BOOLEAN -> DataType.BOOLEAN;
      case AMOUNT -> given.isExactNumber() ? given : ExactTypes.FRACTIONAL;
      case NUMBER -> given.isNumber() ? given : DataType.INTEGER;
      case WHOLE, COUNT -> DataType.BIGINT;
      case DOUBLE -> DataType.DOUBLE;
      case TEXT, PRINTABLE -> given.isText() ? given : DataType.TEXT;
      case DATE -> DataType.DATE;
      case TIMESTAMP -> DataType.TIMESTAMP;
      case MONTHS -> DataType.MONTH_INTERVAL;
      case DAYS -> DataType.DAY_INTERVAL;
      case TIME -> DataType.TIME_INTERVAL;
    };
  }
}
