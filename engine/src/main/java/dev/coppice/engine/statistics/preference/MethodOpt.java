package dev.coppice.engine.statistics.preference;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import dev.coppice.storage.core.type.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Parses method_opt: which columns get histograms, and how large. A later clause overrides an
 * earlier one.
 */
public final class MethodOpt {
  public static final int USUAL_BUCKETS = 254;
  private static final int MOST_BUCKETS = 2048;
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]+\"|[\\p{L}\\p{M}\\p{N}_$#]+|\\S");

  /**
   * A SIZE clause.
   *
   * @param buckets 1 for no histogram, and 0 for as many as the column has now
   */
  public record Size(int buckets, boolean onlyIfSkewed) {
    public static final Size REPEAT = new Size(0, false);
    static final Size AUTO = new Size(USUAL_BUCKETS, true);
  }

  private record Rule(Function<Table, IntStream> columns, Size size) {}

  private final String text;
  private final Deque<String> tokens = new ArrayDeque<>();
  private final List<Rule> rules = new ArrayList<>();

  public MethodOpt(String text) {
    this.text = text;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      tokens.add(
          token.group().startsWith("\"") ? token.group() : token.group().toUpperCase(Locale.ROOT));
    }
    do {
      expect("FOR");
      if (accept("ALL")) {
        readAllColumns();
      } else {
        readNamedColumns();
      }
      accept(",");
    } while (!tokens.isEmpty());
  }

  String text() {
    return text;
  }

  /** By position, for the columns that it mentions. Throws if the table lacks one of them. */
  public Map<Integer, Size> sizesFor(Table table) {
    Map<Integer, Size> sizes = new HashMap<>();
    rules.forEach(
        rule -> rule.columns().apply(table).forEach(column -> sizes.put(column, rule.size())));
    return sizes;
  }

  private void readAllColumns() {
    boolean indexed = accept("INDEXED");
    boolean hidden = !indexed && accept("HIDDEN");
    expect("COLUMNS");
    rules.add(
        new Rule(
            table ->
                IntStream.range(0, table.columns().size())
                    .filter(column -> !hidden && (!indexed || table.indexOn(column).isPresent())),
            readSize().orElse(Size.AUTO)));
  }

  /** A size holds for the columns since the last size; one before them all, for any left over. */
  private void readNamedColumns() {
    expect("COLUMNS");
    Optional<Size> leading = readSize();
    List<String> waiting = new ArrayList<>();
    do {
      waiting.add(readName());
      Optional<Size> own = readSize();
      if (own.isPresent() || leading.isPresent()) {
        addNamed(waiting, own.or(() -> leading).orElseThrow());
      }
      accept(",");
    } while (!tokens.isEmpty() && !"FOR".equals(tokens.peek()));
    addNamed(waiting, Size.AUTO);
  }

  private void addNamed(List<String> names, Size size) {
    names.forEach(
        name -> rules.add(new Rule(table -> IntStream.of(positionOf(name, table)), size)));
    names.clear();
  }

  private int positionOf(String name, Table table) {
    List<String> known = table.columns().stream().map(Column::name).toList();
    if (known.contains(name)) {
      return known.indexOf(name);
    }
    boolean isStored = text.equals(Preference.METHOD_OPT.of(table));
    throw new CoppiceException(
        ErrorCode.NOTHING_TO_ANALYZE,
        "%s names %s, but table %s has no such column%s"
            .formatted(
                isStored ? "the METHOD_OPT that SET_TABLE_PREFS has stored" : "method_opt",
                name,
                table.name(),
                NameSuggestions.suggestion(name, known)));
  }

  private String readName() {
    String token = tokens.peek();
    if ("(".equals(token)) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "statistics on a group of columns or an expression are not supported; name single columns in method_opt");
    } else if (token == null || !(token.length() > 1 || Character.isLetter(token.charAt(0)))) {
      throw unexpected("a column");
    }
    return ProcedureNames.identifier(tokens.remove());
  }

  private Optional<Size> readSize() {
    if (!accept("SIZE")) {
      return Optional.empty();
    } else if (accept("AUTO") || accept("SKEWONLY")) {
      return Optional.of(Size.AUTO);
    } else if (accept("REPEAT")) {
      return Optional.of(Size.REPEAT);
    }
    String token = tokens.peek();
    int buckets = token != null && token.matches("[0-9]{1,9}") ? Integer.parseInt(token) : 0;
    if (buckets < 1 || buckets > MOST_BUCKETS) {
      throw unexpected("AUTO, SKEWONLY, REPEAT or a size from 1 to " + MOST_BUCKETS);
    }
    tokens.remove();
    return Optional.of(new Size(buckets, false));
  }

  private boolean accept(String word) {
    return word.equals(tokens.peek()) && tokens.poll() != null;
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw unexpected(word);
    }
  }

  private CoppiceException unexpected(String wanted) {
    return new CoppiceException(
        ErrorCode.INVALID_PROCEDURE_ARGUMENT,
        "method_opt %s %s where it needs %s; an example is 'FOR ALL COLUMNS SIZE AUTO'"
            .formatted(
                Values.toSql(text), tokens.isEmpty() ? "ends" : "has " + tokens.peek(), wanted));
  }
}
