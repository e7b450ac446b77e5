package dev.coppice.tests.differential;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Functions against DuckDB on random rows. Each line is an expression; where DuckDB spells it
 * otherwise, its spelling follows an arrow.
 */
class FunctionsAgreeTest extends AgreesWithDuckDb {
  private static final String SCALARS =
      """
      EXP(x / 9) + CBRT(x) + SIN(x) + COS(x) + ATAN2(x, n) + TANH(x) + DEGREES(x) + RADIANS(n) + PI()
      LN(k) + LOG(k) + LOG2(k) + LOG10(k) + LOG(3, k) + ASIN(1.0 / k) + ACOS(1.0 / k) + COT(k)
      POWER(d, 3) + POW(n, 2) + POWER(k, n / 40)
      BITAND(n, k) => n & k
      GREATEST(n, d, 0.5) => CASE WHEN n + d IS NOT NULL THEN GREATEST(n, d, 0.5) END
      LEAST(s, p) => CASE WHEN s || p IS NOT NULL THEN LEAST(s, p) END
      WIDTH_BUCKET(n, -30, 30, k) => CASE WHEN n < -30 THEN 0 WHEN n >= 30 THEN k + 1 ELSE (n + 30) * k // 60 + 1 END
      INSTR(s, p)
      LOCATE(p, s) => STRPOS(s, p)
      REVERSE(s) || REPEAT(p, k - 2) || UCASE(s) || MD5(s)
      TRANSLATE(s, 'ał,', p)
      CHR(ASCII(s) + 1)
      OCTET_LENGTH(s) => STRLEN(s)
      CONCAT_WS('-', s, n, p)
      SPLIT_PART(s, ',', k) || SPLIT_PART(s, 'a', -k)
      STARTS_WITH(s, p)
      ENDS_WITH(s, p)
      CONTAINS(s, p)
      s ILIKE '%A_b%' OR s ILIKE 'Ł%'
      LEFT(s, k - 3) || '/' || RIGHT(s, k - 3)
      REGEXP_LIKE(s, '^[ab]+.,', 'i') => REGEXP_MATCHES(s, '^[ab]+.,', 'i')
      REGEXP_REPLACE(s, '(a|😀)(.)', '\\2\\1') => REGEXP_REPLACE(s, '(a|😀)(.)', '\\2\\1', 'g')
      REGEXP_COUNT(s, '[^,]+') => LEN(REGEXP_EXTRACT_ALL(s, '[^,]+'))
      REGEXP_SUBSTR(s, '[^,]+', 1, k) => REGEXP_EXTRACT_ALL(s, '[^,]+')[k]
      DATE_PART('week', t) * 10000 + DATE_PART('isoyear', t)
      DATE_PART('doy', t) * 100 + DATE_PART('dow', t) * 10 + DATE_PART('isodow', t)
      DATE_PART('epoch', t)
      HOUR(t) * 10000 + MINUTE(t) * 100 + SECOND(t)
      DAYNAME(t) || MONTHNAME(t) || DAYOFYEAR(t) || DAYOFMONTH(t) || WEEK(t)
      DAYOFWEEK(t) => DAYOFWEEK(t) + 1
      LAST_DAY(CAST(t AS DATE))
      MAKE_DATE(2000 + n, k, 28)
      DATE_TRUNC('quarter', t)
      DATE_TRUNC('week', t)
      DATE_TRUNC('minute', t)
      TRUNC(t, 'IYYY') => CAST(DATE_TRUNC('isoyear', t) AS DATE)
      DATE_DIFF('month', t, u) * 1000 + DATEDIFF('year', t, u)
      DATEDIFF('day', t, u)
      TIMESTAMPDIFF('hour', t, u) => DATE_SUB('hour', t, u)
      DATEADD('quarter', n, t) => t + TO_MONTHS(3 * n)
      t + NUMTODSINTERVAL(d, 'HOUR') => t + TO_SECONDS(d * 3600)
      TO_CHAR(t, 'IYYY IW DDD Dy Mon HH12 AM FMDay Month DD') => STRFTIME(t, '%G %V %j %a %b %I %p %A %B %-d')
      TO_TIMESTAMP(TO_CHAR(t, 'Day, Month DDth YYYY HH:MI:SS a.m.'), 'Day, Month DDth YYYY HH:MI:SS a.m.') => t
      TO_TIMESTAMP(TO_CHAR(t, 'J SSSSS'), 'J SSSSS') => t
      TO_DATE(TO_CHAR(t, 'FXD DDD/YYYY'), 'FXD DDD/YYYY') => CAST(t AS DATE)
      TO_DATE(TO_CHAR(t, 'DD RM YYYY'), 'DD RM YYYY') => CAST(t AS DATE)
      TO_NUMBER(TO_CHAR(d * 99, '$999,999.99PR'), '$999,999.99PR') => d * 99
      """;

  private static final String AGGREGATES =
      """
      STDDEV(d)
      STDDEV_POP(x)
      VARIANCE(DISTINCT n)
      VAR_POP(n)
      COVAR_POP(d, x)
      COVAR_SAMP(d, x)
      REGR_COUNT(d, x)
      REGR_AVGX(d, x) + 2 * REGR_AVGY(d, x)
      REGR_SXX(d, x) + 2 * REGR_SYY(d, x) + 3 * REGR_SXY(d, x)
      REGR_SLOPE(d, x)
      REGR_INTERCEPT(d, x)
      REGR_R2(d, x)
      CORR(id, x)
      MEDIAN(n)
      MEDIAN(x)
      MEDIAN(d) => MEDIAN(CAST(d AS DOUBLE))
      PERCENTILE_CONT(0.35) WITHIN GROUP (ORDER BY n DESC)
      PERCENTILE_DISC(0.35) WITHIN GROUP (ORDER BY s)
      STRING_AGG(s, '/' ORDER BY n DESC NULLS LAST, id)
      BOOL_AND(n < 45)
      BOOL_OR(n > 45)
      COUNT_IF(n > 0) => COUNT(CASE WHEN n > 0 THEN 1 END)
      BIT_AND(k + 8) + 100 * BIT_OR(k) + 10000 * BIT_XOR(k)
      MIN_BY(s, x) => ARG_MIN_NULL(s, x)
      MAX_BY(d, x) => ARG_MAX_NULL(d, x)
      APPROX_COUNT_DISTINCT(p) + APPROX_COUNT_DISTINCT(n) => COUNT(DISTINCT p) + COUNT(DISTINCT n)
      """;

  @Override
  String[] loadingStatements() {
    Random random = new Random(11);
    String rows =
        IntStream.range(0, 400).mapToObj(id -> row(id, random)).collect(Collectors.joining(", "));
    return new String[] {
      "CREATE TABLE r (id INTEGER, g INTEGER, k INTEGER, n INTEGER, d DECIMAL(6,2), x DOUBLE, s VARCHAR, p VARCHAR, t TIMESTAMP, u TIMESTAMP)",
      "INSERT INTO r VALUES " + rows
    };
  }

  @TestFactory
  Stream<DynamicTest> scalars() {
    return agree(SCALARS, "SELECT %s FROM r ORDER BY id");
  }

  @TestFactory
  Stream<DynamicTest> aggregates() {
    return agree(AGGREGATES, "SELECT %s FROM r GROUP BY g ORDER BY g");
  }

  /** Where a statistic has no value, DuckDB gives NaN and the standard NULL. */
  @Override
  Object cell(ResultSet result, int column, boolean isDuckDb) throws SQLException {
    Object value = result.getObject(column);
    if (value instanceof Number number) {
      return isDuckDb && Double.isNaN(number.doubleValue()) ? null : number.doubleValue();
    }
    return value == null ? null : value.toString();
  }

  @Override
  boolean areAlike(Object ours, Object theirs) {
    return (ours instanceof Double actual && theirs instanceof Double expected)
        ? Math.abs(actual - expected) <= 1e-9 + 1e-12 * Math.abs(expected)
        : super.areAlike(ours, theirs);
  }

  /** The groups range from one row to dozens. */
  private static String row(int id, Random random) {
    Stream<Object> nullable =
        Stream.of(
            random.nextInt(-50, 50),
            BigDecimal.valueOf(random.nextInt(-99_999, 99_999), 2),
            random.nextGaussian() * 9,
            text(random, 8),
            text(random, 3),
            time(random),
            time(random));
    return nullable
        .map(value -> random.nextInt(8) == 0 ? "NULL" : value.toString())
        .collect(
            Collectors.joining(
                ", ", "(%s, %s, %s, ".formatted(id, 400 / (id + 1), random.nextInt(1, 6)), ")"));
  }

  private static String text(Random random, int bound) {
    List<String> alphabet = List.of("a", "a", "B", ",", "ł", "😀");
    return random
        .ints(random.nextInt(bound), 0, alphabet.size())
        .mapToObj(alphabet::get)
        .collect(Collectors.joining("", "'", "'"));
  }

  /** Half of them lie near a new year, where weeks are hardest. */
  private static String time(Random random) {
    LocalDate day =
        LocalDate.of(random.nextInt(1900, 2100), 1, 1)
            .plusDays(random.nextBoolean() ? random.nextInt(-5, 5) : random.nextInt(365));
    return "TIMESTAMP '%s %s:%s:%s'"
        .formatted(
            day,
            List.of("00", "09", "12", "23").get(random.nextInt(4)),
            random.nextInt(10, 60),
            random.nextInt(10, 60));
  }
}
