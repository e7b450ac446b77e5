package dev.coppice.tests.differential;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares work on text with DuckDB, in a table so large that its text is compressed or coded. */
class StoredTextTest extends AgreesWithDuckDb {
  /** The columns s and rare are compressed, and word, kind and code have dictionaries. */
  private static final String TABLE =
      """
      CREATE TABLE t AS SELECT n,
        CASE WHEN MOD(n, 11) > 0 THEN SUBSTR(MD5(CAST(n AS VARCHAR)), 1, CAST(MOD(n, 7) AS INTEGER))
          || CASE MOD(n, 3) WHEN 0 THEN ' Ünder the Ölbaum ' WHEN 1 THEN '/side/door?' ELSE '😀 100% ' END
          || CAST(MOD(n * n, 99991) AS VARCHAR) || REPEAT(' oak', CAST(MOD(n, 4) AS INTEGER)) END AS s,
        CASE WHEN MOD(n * n, 13) = 1 THEN CAST(n AS VARCHAR) || REPEAT(' ring twice', 14) END AS rare,
        CASE WHEN MOD(n, 17) > 0 THEN 'W-' || CAST(MOD(n * 7, 2999) AS VARCHAR) END AS word,
        CASE MOD(n, 5) WHEN 0 THEN 'ash' WHEN 1 THEN 'Élm' WHEN 2 THEN '' END AS kind,
        CASE WHEN MOD(n, 9) = 0 THEN 'none' ELSE CAST(MOD(n, 9) AS VARCHAR) END AS code,
        CAST((n - 7000) * (n - 6000) * 1013 * 0.001 AS DECIMAL(18,3)) AS amount,
        TIMESTAMP '1969-12-25 00:00:00' + n * 211 * INTERVAL '1' SECOND AS moment
      FROM generate_series(1, 14000) AS g(n)""";

  /** A condition or a value, and after an arrow DuckDB's spelling if that differs. */
  private static final String CONDITIONS =
      """
      s LIKE '%door?1%'
      s LIKE '%Öl_aum%oak'
      s NOT LIKE '_%100!%%' ESCAPE '!'
      s ILIKE '%üNDER%'
      s LIKE 'a%'
      s > 'c4' AND s <= 'e'
      s IN ('/side/door?49 oak oak oak', ' Ünder the Ölbaum 441 oak', 'c')
      s <> '/side/door?49 oak oak oak' OR s IS NULL
      CONTAINS(s, '0% 7') OR ENDS_WITH(s, '1 oak') OR STARTS_WITH(rare, '12')
      rare LIKE '%78 ring%' AND MOD(n, 2) = 0
      rare IS NULL AND s < '1'
      REGEXP_LIKE(s, '^[a-f]+\\W.*[0-4]$') => regexp_matches(s, '^[a-f]+\\W.*[0-4]$')
      word LIKE '%-2_9%'
      s LIKE '%' || code || ' oak%'
      REGEXP_LIKE(s, code || '$') => regexp_matches(s, code || '$')
      code <> 'none' AND MOD(n, 2) = 0 AND CAST(code AS INTEGER) > 4""";

  private static final String VALUES =
      """
      s
      LENGTH(s) + 1000 * COALESCE(LENGTH(rare), 0)
      UPPER(s) || LOWER(s)
      SUBSTR(s, 1, 3) || SUBSTRING(s, 2, 2) || LEFT(rare, 6)
      SUBSTR(s, -3) || RIGHT(s, 9) || LEFT(s, -20)
      kind || '/' || code
      word || '-' || n || ('/' || kind || code) || s
      CONCAT_WS(kind, rare, word, s)
      CONCAT(kind, ':', rare, word)
      LPAD(word, 9, 'é.') || RPAD(s, CAST(MOD(n, 30) AS INTEGER), code)
      TRIM(s) || RTRIM(s, 'k') || LTRIM(s, 'abc')
      REPLACE(s, 'oak', 'é') || SPLIT_PART(s, '/', 2) || TRANSLATE(s, 'aoa ', 'XYZ')
      INSTR(s, 'oak') + 100 * POSITION('k1' IN s)
      SPLIT_PART(s, ' ', CAST(1 + MOD(n, 8) AS INTEGER)) || REPLACE(s, 'k1', '') || REPLACE(s, '99', '999')
      MD5(s)
      REVERSE(s) || REVERSE(rare) || REVERSE(code)
      CAST(CAST(' ' || amount AS DECIMAL(18,4)) AS VARCHAR) || CAST(CAST(amount AS VARCHAR) AS DECIMAL(18,1))
      CAST(CAST(CAST(moment AS VARCHAR) AS TIMESTAMP) AS VARCHAR)
      CAST(TO_TIMESTAMP(TO_CHAR(moment, 'SS.MI"x"DD/MM/YYYYHH24'), 'SS.MI"x"DD/MM/YYYYHH24') AS VARCHAR) => CAST(moment AS VARCHAR)
      COALESCE(UPPER(word), 'none')
      NULLIF(SUBSTR(word, 3, 1), '1')
      CAST(SUBSTR(rare, 1, INSTR(rare, ' ') - 1) AS INTEGER)
      CASE WHEN MOD(n, 9) > 0 THEN CAST(code AS INTEGER) END
      REGEXP_REPLACE(s, '([a-z])(\\d+)', '\\2-\\1') => regexp_replace(s, '([a-z])(\\d+)', '\\2-\\1', 'g')
      CAST(amount AS VARCHAR) || CAST(n * 999999937 * -7001 AS VARCHAR) || CAST(n > 9 AS VARCHAR)
      CAST(moment AS VARCHAR) || CAST(CAST(moment AS DATE) AS VARCHAR)
      TO_CHAR(moment, 'YYYY-MM-DD HH24') => strftime(moment, '%Y-%m-%d %H')
      TO_CHAR(moment, 'Dy DD Mon YY, HH12:MI AM') => strftime(moment, '%a %d %b %y, %I:%M %p')""";

  private static final String QUERIES =
      """
      SELECT MIN(s), MAX(s), MIN(rare), MAX(word), MIN(kind) FROM t
      SELECT MIN(s), MAX(s), COUNT(*) FROM t WHERE MOD(n, 7) > 2
      SELECT kind, MIN(s), MAX(s) FROM t GROUP BY kind ORDER BY kind NULLS LAST
      SELECT n > 9000, MIN(s), MAX(s), MAX(rare) FROM t GROUP BY 1 ORDER BY 1
      SELECT word, MIN(s), MAX(rare) FROM t GROUP BY word ORDER BY word NULLS LAST
      SELECT code, MAX(LPAD(CAST(n AS VARCHAR), 99, '0')) FROM t GROUP BY code ORDER BY code""";

  @Override
  String[] loadingStatements() {
    return new String[] {TABLE};
  }

  @Override
  Object cell(ResultSet result, int column, boolean isDuckDb) throws SQLException {
    return result.getString(column);
  }

  @TestFactory
  Stream<DynamicTest> conditionsAgree() {
    return agree(CONDITIONS, "SELECT n, s FROM t WHERE %s ORDER BY n");
  }

  @TestFactory
  Stream<DynamicTest> valuesAgree() {
    return agree(VALUES, "SELECT %s FROM t ORDER BY n");
  }

  @TestFactory
  Stream<DynamicTest> extremesAgree() {
    return agree(QUERIES, "%s");
  }
}
