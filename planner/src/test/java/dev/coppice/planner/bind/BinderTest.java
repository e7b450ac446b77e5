package dev.coppice.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
  private static String planOf(String sql, DataType... parameterTypes) {
    return PlanText.of(SampleSchema.bind(sql, List.of(parameterTypes)).root());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          k = '1.5'                    => K0 = 1.5
          day = '2020-01-01 12:00'     => DAY3 = TIMESTAMP '2020-01-01 12:00:00'
          day < '2020-01-01'           => DAY3 < DATE '2020-01-01'
          s > '～' AND s < '😀'        => AND(S2 > '～', S2 < '😀')
          s IN ('a', 'long', NULL)     => InList(S2, 'a', 'long', NULL)
          k NOT BETWEEN -1 AND 2.50    => Not(AND(K0 >= -1, K0 <= 2.50))
          NVL(v, 0) IS DISTINCT FROM k => Not(Case(Not(IsNull(V1)), V1, 0) IS NOT DISTINCT FROM K0)
          day + INTERVAL '1-6' YEAR TO MONTH IS NULL => IsNull(+(DAY3, INTERVAL '18' MONTH))
          day + INTERVAL '-1 00:00:00.000001' DAY TO SECOND IS NULL => IsNull(+(DAY3, INTERVAL '-86400.000001' SECOND))
          """)
  void leavesValuesAsTheyAreWritten(String condition, String bound) {
    assertThat(planOf("SELECT k FROM f WHERE " + condition)).isEqualTo("Filter[" + bound + "](F)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT v FROM f, d WHERE f.k = d.k AND a = 1 => Filter[AND(K0 = K4, A5 = 1)](INNER[TRUE](F, D))
          SELECT v FROM f LEFT JOIN d ON f.k = d.k AND v = 1 => LEFT[AND(K0 = K4, V1 = 1)](F, D)
          SELECT * FROM f JOIN d USING (k) WHERE k = 5 => Filter[K0 = 5](INNER[K0 = K4](F, D))
          SELECT k FROM f NATURAL FULL JOIN d => Project[Case(Not(IsNull(K0)), K0, K4)](FULL[K0 = K4](F, D))
          SELECT v FROM f WHERE k IN (SELECT a FROM d) => LEFT_SEMI[K0 = A5](F, D)
          SELECT v FROM f WHERE NOT EXISTS (SELECT 1 FROM d WHERE a > v) => LEFT_ANTI[V1 < A5](F, D)
          SELECT v FROM f WHERE 1 NOT IN (SELECT a FROM d) => Filter[Not(MARK7)](MARK_IN[1 = A5](F, D))
          SELECT EXISTS (SELECT 1 FROM d) FROM f => MARK_EXISTS[TRUE](F, Project[1](D))
          SELECT COUNT(*) FROM f HAVING 1 = 0 => Filter[1 = 0](Group[][COUNT[]](F))
          SELECT -k AS k FROM f ORDER BY k + 1 DESC => Sort[#5 DESC NULLS FIRST](Project[-(K0), +(K0, 1)](F))
          SELECT SUM(v) AS v FROM f GROUP BY s ORDER BY SUM(v) => Sort[#4](Group[S2][SUM[V1]](F))
          SELECT * FROM (SELECT k FROM f LIMIT 3) WHERE k > 1 => Filter[K0 > 1](Limit[0, 3](F))
          WITH f AS (SELECT k FROM f PARTITION (p1)) SELECT * FROM f, f g => With(Project[K0](F:P1), INNER[TRUE](SharedScan, SharedScan))
          SELECT RANK() OVER (ORDER BY k), SUM(v) OVER (ORDER BY k), COUNT(*) OVER () FROM f => Window(Window(F))
          SELECT k FROM f UNION SELECT year FROM date => Group[K6][](Union(F, DATE))
          SELECT n FROM generate_series(9, 1, -2) AS g(n) => Series[9, 1, -2]
          SELECT * FROM TABLE(dbms_xplan.display(NULL, 'x')) => DBMS_XPLAN.DISPLAY[NULL, 'x']
          INSERT INTO f (day, k) VALUES (SYSDATE - 1, 1), (NULL, '2') => Project[K1, NULL, NULL, DAY0](Values[-(SYSDATE(), 1)::DATE::F.DAY, 1::F.K], [NULL::F.DAY, '2'::F.K])
          INSERT INTO f (day) VALUES (TIMESTAMP '2020-01-01 12:00') => Project[NULL, NULL, NULL, DAY0](Values[TIMESTAMP '2020-01-01 12:00:00'::F.DAY])
          INSERT INTO f (day) SELECT SYSDATE FROM d => Project[NULL, NULL, NULL, SYSDATE3::DATE::F.DAY](Project[SYSDATE()](D))
          """)
  void plans(String sql, String plan) {
    assertThat(planOf(sql)).isEqualTo(plan);
  }

  @Test
  void keepsBothEqualitiesWithOneOuterColumn() {
    assertThat(planOf("SELECT (SELECT MAX(a) FROM d WHERE d.k = f.k AND a = f.k) FROM f"))
        .contains("LEFT[AND(K4 = K0, A5 = K0)](F, Group[K4, A5][MAX[A5]](D))");
  }

  @Test
  void evaluatesAScalarSubqueryOnlyForKeysThatAreAskedAbout() {
    assertThat(planOf("SELECT (SELECT name FROM d WHERE d.k = f.k) FROM f"))
        .contains("SINGLE_VALUE[NAME6]](Filter[K9 = K4](INNER[TRUE](D, Group[K9][](F))))");
  }

  @Test
  void countsZeroForAKeyWithNoRows() {
    assertThat(planOf("SELECT (SELECT COUNT(*) FROM d WHERE d.k = f.k) FROM f"))
        .startsWith("Project[Case(Not(IsNull(#7)), #7, 0)](LEFT[");
  }

  @Test
  void carriesTypesThroughUnchanged() {
    BoundQuery query =
        SampleSchema.bind(
            "SELECT * FROM (SELECT v, name, INTERVAL 3 DAY, INTERVAL '1' HOUR, INTERVAL '2 years', NULL FROM f, d UNION ALL SELECT 1, 'a', NULL, INTERVAL '1' DAY, NULL, NULL)",
            List.of());

    assertThat(query.columns())
        .extracting(column -> column.variable().type())
        .containsExactly(
            DataType.NUMBER,
            DataType.TEXT,
            DataType.DAY_INTERVAL,
            DataType.TIME_INTERVAL,
            DataType.MONTH_INTERVAL,
            DataType.NULL);
  }

  @Test
  void namesColumnsAsTheyAreWritten() {
    assertThat(
            SampleSchema.bind("SELECT v  +\n 1, f.k \"low\", d.*, f.* FROM f, d", List.of())
                .columns())
        .extracting(QueryPlan.ResultColumn::name)
        .containsExactly("V + 1", "low", "K", "A", "NAME", "K", "V", "S", "DAY");
  }

  @Test
  void neverNarrowsABind() {
    String sql = "SELECT k FROM f WHERE k > ? AND day = ?";

    assertThat(planOf(sql, DataType.decimal(2, 1), DataType.TIMESTAMP))
        .isEqualTo("Filter[AND(K0 > ?0, DAY3 = ?1)](F)");
    assertThat(planOf(sql, DataType.TEXT, DataType.TEXT))
        .isEqualTo("Filter[AND(K0 > ?0::DECIMAL(38,18), DAY3 = ?1::TIMESTAMP)](F)");
  }

  @Test
  void infersTheTypesOfUnboundParameters() {
    assertThat(
            SampleSchema.bind("SELECT k FROM f WHERE :d IN (day, :d) AND s LIKE ? LIMIT ?", null)
                .parameterTypes())
        .containsExactly(DataType.DATE, DataType.TEXT, DataType.BIGINT);
    assertThat(SampleSchema.bind("SELECT k FROM f WHERE day > ? + 1", null).parameterTypes())
        .containsExactly(DataType.DATE);
  }

  @Test
  void takesLongLists() {
    String numbers =
        IntStream.range(0, 10_000)
            .mapToObj(each -> "(" + each + ")")
            .collect(Collectors.joining(","));

    assertThat(
            ((ValueRows)
                    SampleSchema.bind("INSERT INTO f (k) VALUES " + numbers, List.of())
                        .root()
                        .inputs()
                        .get(0))
                .rows())
        .hasSize(10_000);
    assertThat(planOf("SELECT k FROM f WHERE k IN (" + numbers + ")"))
        .startsWith("Filter[InList(K0, 0, 1,")
        .endsWith("9999)](F)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT vv FROM f => NO_SUCH_COLUMN => line 1:8: no column VV in F; did you mean V?
          SELECT v FROM (SELECT k FROM f) t => NO_SUCH_COLUMN => no column V in T
          SELECT x.v FROM f => NO_SUCH_TABLE => line 1:8: no table or alias X in FROM
          SELECT * FROM dates => NO_SUCH_TABLE => line 1:15: there is no table DATES; did you mean DATE?
          SELECT * FROM f PARTITION (p9) => NO_SUCH_PARTITION => no partition P9
          SELECT summ(k) FROM f => NO_SUCH_FUNCTION => line 1:8: there is no function SUMM; did you mean SUM?
          SELECT k FROM f, d => AMBIGUOUS_COLUMN => more than one column is named K
          SELECT s || 'a' FROM f GROUP BY s || 'A' => NOT_GROUPED => column S must be in GROUP BY
          SELECT (SELECT MAX(a) FROM d WHERE a = v) FROM f GROUP BY s => NOT_GROUPED => column F.V must be in GROUP BY
          SELECT k FROM f WHERE s = 1 => TYPE_MISMATCH => line 1:25: VARCHAR(5) and INTEGER do not mix
          SELECT k FROM f WHERE s IN (SELECT a FROM d) => TYPE_MISMATCH => do not mix
          SELECT k FROM f UNION SELECT name FROM d => TYPE_MISMATCH => column 1 of the UNION
          SELECT k FROM f WHERE k = 'x' => INVALID_NUMBER => line 1:25: 'x' is not a number
          SELECT k FROM f WHERE SUM(v) > 1 => INVALID_QUERY => an aggregate cannot be used in WHERE
          SELECT k FROM f ORDER BY 2 => INVALID_QUERY => line 1:26: the select list has no column
          SELECT * FROM generate_series(1, 2) g(a, b) => INVALID_QUERY => one name for each column
          SELECT (SELECT k, a FROM d) => TOO_MANY_VALUES => must return one column
          SELECT k FROM f LIMIT TRUE => TYPE_MISMATCH => LIMIT must be a whole number
          SELECT DATE '2020-01-01 12:00' => INVALID_DATE => has a time of day
          SELECT INTERVAL '1-12' YEAR TO MONTH => INVALID_ARGUMENT => its MONTH field is too large
          SELECT (SELECT SUM(v) FROM d) FROM f => UNSUPPORTED => an aggregate of the outer query's columns
          INSERT INTO f (k) VALUES (1), (2, 3) => TOO_MANY_VALUES => line 1:31: too many values
          INSERT INTO f (k, k) VALUES (1, 2) => DUPLICATE_COLUMN => column K twice
          INSERT INTO f (k) SELECT day FROM f => TYPE_MISMATCH => column F.K is INTEGER
          """)
  void rejects(String sql, ErrorCode code, String message) {
    assertThatThrownBy(() -> planOf(sql))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            CoppiceException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }
}
