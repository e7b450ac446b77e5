package dev.coppice.bench.selectivity;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import dev.coppice.bench.suite.SyntheticRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Facts with a key of ten values and a key of a million, and joins that keep a share of the rows.
 */
final class SelectivitySuite extends Suite {
  private static final long ROWS = 20_000_000;
  private static final int PARTITIONS = 20;
  private static final int PRODUCTS = 1_000_000;

  /** Shares of the rows are counted in these parts. */
  private static final int WHOLE = 10_000;

  private static final List<Integer> KEPT_SHARES =
      List.of(1, 10, 100, 200, 300, 500, 700, 1000, 2000, 5000);

  /** The share of each channel. Every kept share is the sum of a few that are not neighbours. */
  private static final List<Integer> CHANNEL_SHARES =
      List.of(3000, 1, 300, 9, 2000, 90, 1000, 400, 3000, 200);

  SelectivitySuite(BigDecimal scale) {
    super("selectivity", scale);
  }

  @Override
  public List<Dataset> tables() {
    return List.of(channels(), products(), facts());
  }

  /** Each gives the sum of a measure. Its name is the key's number of values, and the share. */
  @Override
  public List<SuiteQuery> queries() {
    List<SuiteQuery> queries = new ArrayList<>();
    for (int share : KEPT_SHARES) {
      queries.add(query(CHANNEL_SHARES.size(), share, "channel", "d.kept_%s = 1".formatted(share)));
    }
    for (int share : KEPT_SHARES) {
      queries.add(query(PRODUCTS, share, "product", "d.lot < " + PRODUCTS / WHOLE * share));
    }
    return queries;
  }

  private static SuiteQuery query(int values, int share, String key, String filter) {
    return new SuiteQuery(
        String.format(
            Locale.ROOT,
            "%,d values, %s%%",
            values,
            BigDecimal.valueOf(share, 2).stripTrailingZeros().toPlainString()),
        "SELECT SUM(f.amount) FROM facts f JOIN %1$ss d ON f.%1$s = d.id WHERE %2$s"
            .formatted(key, filter));
  }

  /** No one order of the ten keys has a prefix for every share, so each share has a flag column. */
  private static Dataset channels() {
    return Dataset.plain(
        "channels",
        Stream.concat(
                Stream.of("id INTEGER"), KEPT_SHARES.stream().map("kept_%s INTEGER"::formatted))
            .toList(),
        sink -> {
          for (int id = 0; id < CHANNEL_SHARES.size(); id++) {
            List<Integer> row = new ArrayList<>(List.of(id));
            for (int share : KEPT_SHARES) {
              row.add(channelsWith(share).contains(id) ? 1 : 0);
            }
            sink.add(row.toArray());
          }
        });
  }

  /** The channels that make up a share, taking the largest that fits each time. */
  private static Set<Integer> channelsWith(int share) {
    List<Integer> largestFirst =
        IntStream.range(0, CHANNEL_SHARES.size())
            .boxed()
            .sorted(Comparator.comparingInt(id -> -CHANNEL_SHARES.get(id)))
            .toList();
    Set<Integer> chosen = new HashSet<>();
    int missing = share;
    for (int id : largestFirst) {
      if (CHANNEL_SHARES.get(id) <= missing) {
        chosen.add(id);
        missing -= CHANNEL_SHARES.get(id);
      }
    }
    return chosen;
  }

  /** The lots are the ids in a random order, so the products below any lot are scattered. */
  private static Dataset products() {
    return Dataset.computed(
        "products",
        List.of("id INTEGER", "lot INTEGER"),
        List.of(
            "INSERT INTO products SELECT n, ROW_NUMBER() OVER (ORDER BY b, n) - 1 FROM %s ORDER BY n"
                .formatted(SyntheticRows.of(PRODUCTS, 1))));
  }

  private Dataset facts() {
    long rows = scaled(ROWS / PARTITIONS);
    List<String> inserts = new ArrayList<>();
    StringJoiner partitions = new StringJoiner(", ", "PARTITION BY RANGE (batch) (", ")");
    for (int batch = 1; batch <= PARTITIONS; batch++) {
      partitions.add("PARTITION p%s VALUES LESS THAN (%s)".formatted(batch, batch + 1));
      inserts.add(
          "INSERT INTO facts SELECT %s, %s, MOD(b, %s), MOD(a, 20011) FROM %s"
              .formatted(
                  batch,
                  channelOf("MOD(a, %s)".formatted(WHOLE)),
                  PRODUCTS,
                  SyntheticRows.of(rows, 1 + batch)));
    }
    return Dataset.computed(
            "facts",
            List.of("batch INTEGER", "channel INTEGER", "product INTEGER", "amount INTEGER"),
            inserts)
        .asFacts(partitions.toString(), List.of("channel", "product"));
  }

  /** The channel whose share holds a number below {@link #WHOLE}. */
  private static String channelOf(String number) {
    StringJoiner choice = new StringJoiner(" ", "CASE ", " END");
    int end = 0;
    for (int id = 0; id < CHANNEL_SHARES.size(); id++) {
      end += CHANNEL_SHARES.get(id);
      choice.add("WHEN %s < %s THEN %s".formatted(number, end, id));
    }
    return choice.toString();
  }
}
