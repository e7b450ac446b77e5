package dev.coppice.planner.function;

import java.util.Optional;
import java.util.stream.Stream;

/** The periods that dates are rolled up to. Each is made of whole ones of those before it. */
public enum CalendarPeriod {
  DAY,
  MONTH,
  QUARTER,
  YEAR;

  /** The period that has the name of a unit of time, if there is one. */
  public static Optional<CalendarPeriod> matching(Enum<?> unit) {
    return Stream.of(values()).filter(period -> period.name().equals(unit.name())).findAny();
  }
}
