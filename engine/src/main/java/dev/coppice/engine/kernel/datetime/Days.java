package dev.coppice.engine.kernel.datetime;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.function.IntFunction;

/**
 * The proleptic Gregorian calendar on counts of days from 1970-01-01, without an object for each
 * date. Nothing here fails on a day out of range, so loops need not pass over NULL rows.
 */
public final class Days {
  static final long FIRST = TypeKind.DATE.least();
  static final long LAST = TypeKind.DATE.greatest();

  // Years are counted from 1 March, which puts the leap day last and makes month lengths regular.
  private static final int MARCH_OF_YEAR_0 = -719_468;
  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int DAYS_IN_4_YEARS = 1461;
  private static final int DAYS_IN_5_MONTHS = 153;

  private Days() {}

  /** A month past 12 runs on into the following years. */
  public static long of(int year, int month, int dayOfMonth) {
    return firstOfMonth(12L * year + month - 1) + dayOfMonth - 1;
  }

  public static long ofTimestamp(long micros) {
    return Math.floorDiv(micros, Values.MICROS_PER_DAY);
  }

  public static long microOfDay(long micros) {
    return Math.floorMod(micros, Values.MICROS_PER_DAY);
  }

  /** The factor between days and microseconds, in so many rows. */
  public static Vector microsPerDay(int size) {
    return Vectors.repeat(DataType.BIGINT, Values.MICROS_PER_DAY, size);
  }

  public static int year(long day) {
    return monthsFromYear0(day) / 12;
  }

  public static int month(long day) {
    return monthsFromYear0(day) % 12 + 1;
  }

  public static int dayOfMonth(long day) {
    return (int) (day - firstOfMonth(monthsFromYear0(day))) + 1;
  }

  public static int dayOfYear(long day) {
    return (int) (day - of(year(day), 1, 1)) + 1;
  }

  /** From Monday as 1. */
  public static int weekday(long day) {
    return Math.floorMod(day - FIRST, 7) + 1;
  }

  /** An ISO week belongs to the year of its Thursday. */
  public static int isoYear(long day) {
    return year(day + 4 - weekday(day));
  }

  public static int isoWeek(long day) {
    return (dayOfYear(day + 4 - weekday(day)) + 6) / 7;
  }

  public static long lastOfMonth(long day) {
    return firstOfMonth(monthsFromYear0(day) + 1L) - 1;
  }

  public static boolean isInCalendar(long day) {
    return day >= FIRST && day <= LAST;
  }

  public static boolean exists(long year, long month, long day) {
    boolean isMonth = year >= 1 && year <= 9999 && month >= 1 && month <= 12;
    return isMonth && day >= 1 && (day <= 28 || day <= lengthOfMonth((int) year, (int) month));
  }

  public static int lengthOfMonth(int year, int month) {
    return (int) (of(year, month + 1, 1) - of(year, month, 1));
  }

  /** The same day of a later or earlier month, or that month's last day if it has no such day. */
  public static long plusMonths(long day, long months) {
    long month = monthsFromYear0(day);
    long sameDay = firstOfMonth(month + months) + day - firstOfMonth(month);
    return Math.min(sameDay, firstOfMonth(month + months + 1) - 1);
  }

  /** Returns the dates or timestamps if they all lie in the years 1 to 9999. */
  public static LongVector check(LongVector datetimes, IntFunction<String> calculation) {
    TypeKind kind = datetimes.type().kind();
    int outside = NumericRange.firstOutside(datetimes, kind.least(), kind.greatest());
    if (outside >= 0) {
      throw new CoppiceException(
          ErrorCode.DATE_OUT_OF_RANGE,
          "date out of range: "
              + calculation.apply(outside)
              + " is not within the years 1 to 9999");
    }
    return datetimes;
  }

  /** How many months lie between January of the year 0 and the day's month. */
  public static int monthsFromYear0(long day) {
    int quarterDays = 4 * ((int) day - MARCH_OF_YEAR_0) + 3;
    int century = quarterDays / DAYS_IN_400_YEARS;
    int inCentury = (quarterDays % DAYS_IN_400_YEARS) | 3;
    int year = 100 * century + inCentury / DAYS_IN_4_YEARS;
    int dayOfYear = inCentury % DAYS_IN_4_YEARS / 4;
    return 12 * year + (5 * dayOfYear + 2) / DAYS_IN_5_MONTHS + 2;
  }

  private static long firstOfMonth(long monthsFromYear0) {
    long year = (monthsFromYear0 - 2) / 12;
    long month = (monthsFromYear0 - 2) % 12;
    long leapDays = year / 4 - year / 100 + year / 400;
    return MARCH_OF_YEAR_0 + 365 * year + leapDays + (DAYS_IN_5_MONTHS * month + 2) / 5;
  }
}
