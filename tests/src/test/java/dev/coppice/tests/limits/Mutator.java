package dev.coppice.tests.limits;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages statements at random, mostly in ways that still parse and so reach the later stages. */
final class Mutator {
  private static final Pattern TOKEN =
      Pattern.compile(
          "--[^\\n]*|/\\*.*?\\*/|'[^']*+'(?:'[^']*+')*+|\"[^\"]*\"|\\d+(?:\\.\\d+)?(?:[eE]-?\\d+)?|[\\w$#]+(?:\\.[\\w$#]+)*|\\(\\+\\)|<>|[<>!]=|\\|\\||::|\\S",
          Pattern.DOTALL);

  private static final List<String> VALUES =
      split(
          """
          NULL;0;-1;1;2;0.5;-0.0;38;39;1000000;2147483647;2147483648;-2147483648;9223372036854775807
          -9223372036854775808;99999999999999999999999999999999999999;0.00000000000000000000000000000000000001
          1e308;-1e308;1e-320;CAST('nan' AS DOUBLE);CAST('inf' AS DOUBLE);'';' ';'%';'_';'\\';'(';'1';'1e999999999'
          'é𝄞';'YYYY';'9.9';'DAY';TRUE;FALSE;DATE '0001-01-01';DATE '9999-12-31';TIMESTAMP '9999-12-31 23:59:59.999999'
          INTERVAL '1' MONTH;INTERVAL '2147483647' DAY;INTERVAL '-1' SECOND;SYSDATE;ROWNUM;RANDOM();?;DEFAULT
          MAXVALUE;COUNT(*);(SELECT 1);(SELECT NULL);(1, 2);CAST(NULL AS DATE);CAST(NULL AS VARCHAR);*""");

  /** In these, @ is what stood there and # is a name or a value. */
  private static final List<String> AROUND_VALUE =
      split(
          """
          (@);-@;(@ + #);(@ * #);(@ / #);(@ || #);(@ = #);(NOT @);(@ IS NULL);(@ IN (#, #));(@ BETWEEN # AND #)
          (@ LIKE #);COALESCE(@, #);NULLIF(@, #);DECODE(@, #, #, @);CASE WHEN # IS NULL THEN @ END;GREATEST(@, #)
          CAST(@ AS VARCHAR);CAST(@ AS DOUBLE);CAST(@ AS DECIMAL(38,38));CAST(@ AS SMALLINT);CAST(@ AS DATE)
          (SELECT @);(SELECT MAX(@) FROM dual);(SELECT @ FROM dual WHERE # = # LIMIT 1);(SELECT @ UNION SELECT #)
          (SELECT x FROM (VALUES (@)) v(x));(WITH w AS (SELECT @ x) SELECT MIN(x) FROM w);(SELECT COUNT(*) FROM dual GROUP BY @)
          EXISTS (SELECT @);(@ IN (SELECT #));(@ > ALL (SELECT #));SUM(@);MAX(@);COUNT(DISTINCT @);LISTAGG(@, #);MEDIAN(@)
          MIN(@) FILTER (WHERE # IS NULL);GROUPING(@);MAX(@) OVER ();LAG(@, #) OVER (ORDER BY #);RANK() OVER (PARTITION BY @ ORDER BY #)
          SUM(@) OVER (ORDER BY # RANGE # PRECEDING);MIN(@) OVER (ORDER BY # ROWS BETWEEN # FOLLOWING AND # FOLLOWING)
          ROLLUP (@, #);@ (+);@, @;@ DESC;ROUND(@, #);TRUNC(@, #);TO_CHAR(@, #);SUBSTR(@, #, #);RPAD(@, #);POWER(@, #)""");

  private static final List<String> AROUND_QUERY =
      split(
          """
          SELECT * FROM (@) q;SELECT COUNT(*) FROM (@) q;SELECT DISTINCT * FROM (@) q ORDER BY 1 LIMIT #;(@) UNION (@)
          (@) EXCEPT ALL (@);(@) INTERSECT (@) ORDER BY 1;WITH q AS (@) SELECT * FROM q a NATURAL FULL JOIN q b
          SELECT * FROM (@) q WHERE # = #;SELECT * FROM (@) q WHERE 1 = 0;SELECT 1 FROM dual WHERE EXISTS (@);SELECT (@)
          SELECT * FROM dual LEFT JOIN LATERAL (@) q ON #;WITH RECURSIVE r AS ((@) UNION SELECT * FROM r) SELECT * FROM r
          SELECT #, COUNT(*) FROM (@) q GROUP BY CUBE (1);(@) FETCH FIRST # PERCENT ROWS ONLY
          EXPLAIN @;EXPLAIN ANALYZE @;CREATE TABLE mutant AS @;CREATE VIEW mutant AS @""");

  private static final List<List<String>> ALIKE =
      split(
              """
              = <> < <= > >=;+ - * / % ||;AND OR;LEFT RIGHT FULL INNER CROSS NATURAL;UNION INTERSECT EXCEPT;ASC DESC
              ROWS RANGE GROUPS;PRECEDING FOLLOWING;ROLLUP CUBE;ALL ANY DISTINCT;WHERE HAVING QUALIFY ON;RANGE LIST HASH
              PARTITION SUBPARTITION;ADD DROP TRUNCATE MODIFY;FIRST LAST;YEAR MONTH DAY HOUR SECOND
              SUM AVG MIN MAX COUNT MEDIAN STDDEV LISTAGG MODE FIRST_VALUE LAG NTILE RATIO_TO_REPORT
              INTEGER BIGINT SMALLINT NUMBER DECIMAL DOUBLE VARCHAR DATE TIMESTAMP BOOLEAN""")
          .stream()
          .map(words -> List.of(words.split(" ")))
          .toList();

  private static final Pattern KEYWORD =
      Pattern.compile(
          "(?i)select|from|where|group|order|by|as|on|join|and|or|not|in|is|case|when|then|else|end|with|union|all|"
              + "between|like|having|limit|over|partition|create|table|alter|insert|into|values|less|than|set|interval|date|exists");

  private final Random random;
  private final List<List<String>> statements;
  private final List<String> functions;

  /** The statements lend one another names and pieces. */
  Mutator(Random random, List<String> statements, List<String> functions) {
    this.random = random;
    this.statements = statements.stream().map(Mutator::tokensOf).toList();
    this.functions = functions;
  }

  String mutate(int statement) {
    List<String> tokens = new ArrayList<>(statements.get(statement));
    do {
      change(tokens);
    } while (random.nextInt(3) == 0 && !tokens.isEmpty());
    return String.join(" ", tokens);
  }

  private void change(List<String> tokens) {
    int at = random.nextInt(tokens.size());
    List<String> operand = operandIn(tokens);
    switch (random.nextInt(16)) {
      case 0 -> tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(4))).clear();
      case 1 -> tokens.addAll(at, pieceOf(oneOf(statements)));
      case 2 -> replace(operand, String.join(" ", operandIn(oneOf(statements))));
      case 3, 4 -> replace(operand, String.join(" ", operandIn(tokens)));
      case 5, 6, 7 -> replace(operand, oneOf(VALUES));
      case 8, 9, 10 -> replace(operand, filled(oneOf(AROUND_VALUE), operand, tokens));
      case 11 -> {
        String arguments = "(@" + ", #".repeat(random.nextInt(3)) + ")";
        replace(operand, oneOf(functions) + filled(arguments, operand, tokens));
      }
      case 12, 13 -> {
        if (tokens.get(0).matches("(?i)select|with|values|\\(")) {
          replace(tokens, filled(oneOf(AROUND_QUERY), tokens, tokens));
        } else {
          replace(operand, oneOf(VALUES));
        }
      }
      default -> swapForAlike(tokens, at);
    }
  }

  private void swapForAlike(List<String> tokens, int start) {
    for (int at = start; at < tokens.size(); at++) {
      String word = tokens.get(at).toUpperCase(Locale.ROOT);
      List<List<String>> groups = ALIKE.stream().filter(each -> each.contains(word)).toList();
      if (!groups.isEmpty() || functions.contains(word)) {
        tokens.set(at, oneOf(groups.isEmpty() ? functions : oneOf(groups)));
        return;
      }
    }
  }

  /** A view of a name, a value, a call or something in parentheses. */
  private List<String> operandIn(List<String> tokens) {
    int from = random.nextInt(tokens.size());
    for (int tries = 0; tries < 20 && !startsOperand(tokens, from); tries++) {
      from = random.nextInt(tokens.size());
    }
    int to = tokens.get(from).equals("(") ? from : from + 1;
    if (to < tokens.size() && tokens.get(to).equals("(")) {
      int depth = 0;
      do {
        depth += tokens.get(to).equals("(") ? 1 : tokens.get(to).equals(")") ? -1 : 0;
      } while (++to < tokens.size() && depth > 0);
    }
    return tokens.subList(from, to);
  }

  private static boolean startsOperand(List<String> tokens, int at) {
    return at > 0
        && tokens.get(at).matches("(?s)[\\w'(].*")
        && !KEYWORD.matcher(tokens.get(at)).matches()
        && tokens
            .get(at - 1)
            .matches(
                "(?i)[^\\w)']+|select|where|by|on|and|or|when|then|else|having|limit|between|like");
  }

  private List<String> pieceOf(List<String> tokens) {
    int from = random.nextInt(tokens.size());
    return tokens.subList(from, Math.min(tokens.size(), from + 1 + random.nextInt(8)));
  }

  private String filled(String template, List<String> original, List<String> tokens) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < template.length(); at++) {
      char each = template.charAt(at);
      if (each == '#') {
        text.append(random.nextBoolean() ? oneOf(VALUES) : String.join(" ", operandIn(tokens)));
      } else {
        text.append(each == '@' ? String.join(" ", original) : each);
      }
    }
    return text.toString();
  }

  private static void replace(List<String> tokens, String text) {
    tokens.clear();
    tokens.addAll(tokensOf(text));
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> tokensOf(String sql) {
    return TOKEN
        .matcher(sql)
        .results()
        .map(MatchResult::group)
        .filter(token -> !token.startsWith("--") && !token.equals(";"))
        .toList();
  }

  private static List<String> split(String entries) {
    return List.of(entries.split("[;\\n]"));
  }
}
