package dev.coppice.planner.view.rewrite;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.storage.core.type.TypeKind;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells when a function of a date can be had from the start of its day, month, quarter or year. */
final class DateRollups {
  /** Each is made of whole ones of those before it. */
  private enum Period {
    DAY(
        "DD|DDD|J",
        "DAY|DOY|DOW|ISODOW|WEEK|ISOYEAR|DAYOF\\w+|DAYNAME",
        "DAY|DY|DDD|DD|D|IW|IYYY|WW"),
    MONTH("MM|MON|MONTH", "MONTH|MONTHNAME", "MONTH|MON|MM"),
    QUARTER("Q", "QUARTER", "Q"),
    YEAR("YYYY|YY|Y|YEAR", "YEAR", "YYYY|YY");

    private final String units;
    private final String parts;
    private final String maskFields;

    Period(String units, String parts, String maskFields) {
      this.units = units;
      this.parts = parts;
      this.maskFields = maskFields;
    }

    /** Matches the masks of TO_CHAR that show nothing finer. */
    String masks() {
      return Stream.of(values())
          .filter(each -> each.compareTo(this) >= 0)
          .map(each -> each.maskFields)
          .collect(Collectors.joining("|", "(FM)?(\"[^\"]*\"|[-/ ,.]|(", ")(?![A-Z])|YYYYMM)+"));
    }
  }

  /** A call or a cast that has one value for all the times of a period. */
  private record Reading(Expression time, Period period, boolean isStart) {}

  private DateRollups() {}

  /** The expression in terms of a key that cuts its time down, if that loses nothing it needs. */
  static Optional<Expression> through(
      Expression key, Variable stored, Expression wanted, FoldConstants folder) {
    Reading cut = readingOf(key).filter(Reading::isStart).orElse(null);
    if (cut == null) {
      return Optional.empty();
    }
    boolean follows =
        wanted instanceof Comparison comparison
            ? divides(comparison, key, cut.time, folder)
                || divides(comparison.mirrored(), key, cut.time, folder)
            : readingOf(wanted)
                .filter(each -> each.time.equals(cut.time))
                .filter(each -> each.period.compareTo(cut.period) >= 0)
                .isPresent();
    Expression start =
        wanted instanceof Comparison ? stored : Expressions.as(stored, cut.time.type());
    return follows ? Optional.of(replaced(wanted, cut.time, start)) : Optional.empty();
  }

  /** Whether a comparison with a literal cuts time where a period begins. */
  private static boolean divides(
      Comparison comparison, Expression key, Expression time, FoldConstants folder) {
    if (!comparison.left().equals(time)
        || !(comparison.right() instanceof Literal limit)
        || !limit.type().isDatetime()) {
      return false;
    }
    Expression firstAbove =
        switch (comparison.operator()) {
          case GREATER_OR_EQUAL, LESS -> limit;
          case GREATER, LESS_OR_EQUAL ->
              time.type().kind() == TypeKind.DATE && limit.value() instanceof LocalDate day
                  ? Literal.of(day.plusDays(1))
                  : null;
          default -> null;
        };
    if (firstAbove == null) {
      return false;
    }
    Expression start = replaced(key, time, Expressions.as(firstAbove, time.type()));
    return folder
        .fold(new Comparison(Comparison.Operator.EQUAL, start, firstAbove))
        .equals(Literal.TRUE);
  }

  private static Expression replaced(Expression node, Expression time, Expression other) {
    return node.withOperands(
        node.operands().stream().map(each -> each.equals(time) ? other : each).toList());
  }

  private static Optional<Reading> readingOf(Expression node) {
    List<Expression> times =
        node.operands().stream().filter(each -> !(each instanceof Literal)).toList();
    if (times.size() != 1 || !times.get(0).type().isDatetime()) {
      return Optional.empty();
    }
    Expression time = times.get(0);
    if (node instanceof Cast cast && cast.type().kind() == TypeKind.DATE && cast.column() == null) {
      return Optional.of(new Reading(time, Period.DAY, true));
    }
    if (!(node instanceof Call call) || call.operands().size() > 2) {
      return Optional.empty();
    }
    String word =
        call.operands().stream()
            .filter(Literal.class::isInstance)
            .map(each -> String.valueOf(((Literal) each).value()).toUpperCase(Locale.ROOT))
            .findFirst()
            .orElse("");
    return switch (call.function()) {
      case "TRUNC" ->
          coarsest(time, true, each -> (word.isEmpty() ? "DD" : word).matches(each.units));
      case "DATE_TRUNC" -> coarsest(time, true, each -> word.equals(each.name()));
      case "EXTRACT", "DATE_PART" -> coarsest(time, false, each -> word.matches(each.parts));
      case "TO_CHAR" ->
          coarsest(time, false, each -> word.length() < 64 && word.matches(each.masks()));
      default ->
          coarsest(time, false, each -> word.isEmpty() && call.function().matches(each.parts));
    };
  }

  private static Optional<Reading> coarsest(
      Expression time, boolean isStart, Predicate<Period> fits) {
    return Stream.of(Period.values())
        .filter(fits)
        .max(Comparator.naturalOrder())
        .map(period -> new Reading(time, period, isStart));
  }
}
