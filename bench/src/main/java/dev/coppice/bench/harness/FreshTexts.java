package dev.coppice.bench.harness;

import dev.coppice.bench.suite.Dataset;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes texts that no plan cache has seen. Each has a numbered comment and one more predicate,
 * which keeps the answer: a column that a WHERE begins by comparing must also differ from a new
 * value that no row has. A query without such a WHERE gets only the comment.
 */
public final class FreshTexts implements UnaryOperator<String> {
  private static final Pattern COMPARED_COLUMN =
      Pattern.compile(
          "(?i)\\bwhere\\s+((?:\\w+\\.)?(\\w+))\\s*(?:[=<>]|\\b(?:between|in|like)\\b)");

  private final String series;
  private final Map<String, String> types = new HashMap<>();
  private final Map<String, LongFunction<String>> templates = new ConcurrentHashMap<>();
  private final AtomicLong count = new AtomicLong();

  /** Two of one series make the same texts, so those who share a plan cache need a series each. */
  public FreshTexts(String series, List<Dataset> tables) {
    this.series = series;
    for (Dataset table : tables) {
      for (String column : table.columns()) {
        String[] nameAndType = column.toUpperCase(Locale.ROOT).split(" ", 2);
        types.put(nameAndType[0], nameAndType[1]);
      }
    }
  }

  @Override
  public String apply(String sql) {
    long number = count.incrementAndGet();
    String text = templates.computeIfAbsent(sql, this::templateOf).apply(number);
    return "/* " + series + " " + number + " */ " + text;
  }

  private LongFunction<String> templateOf(String sql) {
    Matcher where = COMPARED_COLUMN.matcher(sql);
    while (where.find()) {
      String type = types.get(where.group(2).toUpperCase(Locale.ROOT));
      if (type != null && !type.equals("BOOLEAN")) {
        String before = sql.substring(0, where.end(1));
        String after = sql.substring(where.start(1));
        return number -> before + " <> " + absentValue(type, number) + " AND " + after;
      }
    }
    return number -> sql;
  }

  private static String absentValue(String type, long number) {
    if (type.equals("DATE") || type.equals("TIMESTAMP")) {
      return "DATE '" + LocalDate.of(3000, 1, 1).plusDays(number) + "'";
    }
    return type.contains("CHAR") ? "'new " + number + "'" : Long.toString(-1_000_000_000 - number);
  }
}
