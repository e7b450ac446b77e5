package dev.coppice.engine.fusion;

import dev.coppice.engine.kernel.number.NumberCasts;
import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.RowSorter;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A SQL value in a fused loop.
 *
 * @param type its working type. Of a type that loops do not compute with, only the NULLs are known.
 * @param failed 1 in a row that the kernels must look at, as they may raise an error
 * @param constant its value, if that is the same for all rows
 */
public record Term(
    DataType type, Register value, Register isNull, Register failed, @Nullable Object constant) {
  private static final Set<TypeKind> COMPUTED =
      EnumSet.of(
          TypeKind.NULL,
          TypeKind.BOOLEAN,
          TypeKind.SMALLINT,
          TypeKind.INTEGER,
          TypeKind.BIGINT,
          TypeKind.DECIMAL,
          TypeKind.NUMBER,
          TypeKind.DOUBLE,
          TypeKind.DATE,
          TypeKind.TIMESTAMP,
          TypeKind.DAY_INTERVAL,
          TypeKind.TIME_INTERVAL);

  /** Whether loops compute with values of a working type. */
  public static boolean computes(DataType type) {
    return COMPUTED.contains(type.kind()) && !type.isFloating();
  }

  /** 1 where a condition is true, and not NULL. */
  public Register isTrue() {
    return value.and(isNull.not());
  }

  /** The count of units of an exact number, at another scale; null if that is too far from its. */
  public @Nullable Register atScale(int scale, Rounding rounding) {
    int shift = scale - type.scale();
    if (Math.abs(shift) > Decimals.LONG_DIGITS) {
      return null;
    }
    Quotient parts = value.parts();
    if (parts != null && shift < 0 && scale >= 0) {
      return parts.rounded(scale, rounding);
    }
    long power = Decimals.powerOfTen(Math.abs(shift));
    return shift >= 0 ? value.times(power) : value.dividedBy(power, rounding);
  }

  /** As a cast to a working type gives it; null for a cast that loops do not do. */
  public @Nullable Term as(DataType other) {
    if (type.equals(other)) {
      return this;
    } else if (!computes(type) || !computes(other)) {
      return null;
    }
    Register converted = null;
    if (type.kind() == TypeKind.NULL) {
      converted = value;
    } else if (type.isExactNumber() && other.isExactNumber()) {
      converted = atScale(other.scale(), Rounding.NEAREST);
    } else if (type.isExactNumber() && other.kind() == TypeKind.DOUBLE) {
      converted =
          bitsOf(NumberCasts.class.getName() + ".toDouble(%s, " + type.scale() + ")", value);
    } else if ((type.kind() == TypeKind.DATE && other.kind() == TypeKind.TIMESTAMP)
        || (type.kind() == TypeKind.DAY_INTERVAL && other.kind() == TypeKind.TIME_INTERVAL)) {
      converted = value.times(Values.MICROS_PER_DAY);
    } else if (type.kind() == TypeKind.TIMESTAMP && other.kind() == TypeKind.DATE) {
      converted = value.dividedBy(Values.MICROS_PER_DAY, Rounding.FLOOR);
    }
    return converted == null
        ? null
        : new Term(other, converted, isNull, failed, constant).checked();
  }

  /** The same term, in a loop that may run only if it is sure to be a value of its type. */
  public Term checked() {
    // A quotient's whole part is a long.
    if (!type.isDiscrete()
        || (value.parts() != null && NumericRange.wholeDigits(type) > Decimals.LONG_DIGITS + 1)) {
      return this;
    }
    long greatest =
        !type.isDecimal()
            ? type.kind().greatest()
            : type.precision() > Decimals.LONG_DIGITS
                ? Long.MAX_VALUE
                : Decimals.powerOfTen(type.precision()) - 1;
    long least = type.isDecimal() ? -greatest : type.kind().least();
    return new Term(type, value.within(least, greatest), isNull, failed, constant);
  }

  /**
   * A term that compares with zero as this exact number does with another; null unless one is a
   * quotient, with all the places of both.
   */
  public @Nullable Term comparedAsQuotient(Term other) {
    Quotient parts = value.parts() != null ? value.parts() : other.value.parts();
    if (parts == null || !suits(parts) || !other.suits(parts)) {
      return null;
    }
    Register sign =
        Quotient.split(value, type.scale(), parts.places())
            .comparedTo(Quotient.split(other.value, other.type.scale(), parts.places()));
    return new Term(DataType.BIGINT, sign, isNull, failed, null);
  }

  private boolean suits(Quotient parts) {
    return computes(type)
        && type.isExactNumber()
        && (value.parts() == null
            ? type.scale() <= parts.places()
            : type.scale() == parts.places());
  }

  /** 1 where it is less than another of its scale or type. */
  public Register isLessThan(Term other) {
    if (type.isDiscrete()) {
      return value.isLessThan(other.value);
    }
    return value
        .program()
        .compute(
            "-" + RowSorter.class.getName() + ".maskIfLess(%s, %s)",
            any -> new LongBounds(0, 1),
            ordered(),
            other.ordered());
  }

  public Register isEqualTo(Term other) {
    return ordered().isEqualTo(other.ordered());
  }

  private Register ordered() {
    return type.isDiscrete()
        ? value
        : value
            .program()
            .compute(
                RowSorter.class.getName() + ".orderedBits(Double.longBitsToDouble(%s))",
                any -> LongBounds.ALL,
                value);
  }

  /** Java's operator on this double and another. */
  public Register combined(String operator, Term other) {
    return bitsOf(
        "Double.longBitsToDouble(%s) " + operator + " Double.longBitsToDouble(%s)",
        value,
        other.value);
  }

  /** A static method of this double. The code has a {@code %s} for it. */
  public Register mapped(String code) {
    return bitsOf(code.formatted("Double.longBitsToDouble(%s)"), value);
  }

  /** 1 where this double is infinite or NaN, and not NULL. */
  public Register isNotFinite() {
    return value
        .program()
        .compute("(%s >>> 52 & 0x7FF) + 1 >>> 11", any -> new LongBounds(0, 1), value)
        .and(isNull.not());
  }

  private static Register bitsOf(String code, Register... operands) {
    return operands[0]
        .program()
        .compute("Double.doubleToRawLongBits(" + code + ")", any -> LongBounds.ALL, operands);
  }
}
