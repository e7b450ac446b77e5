package dev.coppice.bench.ssb;

import dev.coppice.bench.suite.Dataset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The CUSTOMER and SUPPLIER tables, spread evenly over 5 regions, 25 nations and 250 cities. */
final class Companies {
  private static final List<String> REGIONS =
      List.of("AFRICA", "AMERICA", "ASIA", "EUROPE", "MIDDLE EAST");

  /** Five for each region, in the regions' order. */
  private static final List<String> NATIONS =
      Stream.of(
              "ALGERIA,ETHIOPIA,KENYA,MOROCCO,MOZAMBIQUE",
              "ARGENTINA,BRAZIL,CANADA,PERU,UNITED STATES",
              "CHINA,INDIA,INDONESIA,JAPAN,VIETNAM",
              "FRANCE,GERMANY,ROMANIA,RUSSIA,UNITED KINGDOM",
              "EGYPT,IRAN,IRAQ,JORDAN,SAUDI ARABIA")
          .flatMap(region -> Stream.of(region.split(",")))
          .toList();

  private static final List<String> MARKET_SEGMENTS =
      List.of("AUTOMOBILE", "BUILDING", "FURNITURE", "HOUSEHOLD", "MACHINERY");

  private Companies() {}

  static Dataset customers(int count) {
    List<String> columns = columns("c_", "custkey");
    columns.add("c_mktsegment VARCHAR(10)");
    return Dataset.plain(
        "customer",
        columns,
        sink -> {
          UniformRandom random = new UniformRandom("customer");
          for (int key = 1; key <= count; key++) {
            List<Object> row = company("Customer", key, random);
            row.add(random.oneOf(MARKET_SEGMENTS));
            sink.add(row.toArray());
          }
        });
  }

  static Dataset suppliers(int count) {
    return Dataset.plain(
        "supplier",
        columns("s_", "suppkey"),
        sink -> {
          UniformRandom random = new UniformRandom("supplier");
          for (int key = 1; key <= count; key++) {
            sink.add(company("Supplier", key, random).toArray());
          }
        });
  }

  private static List<String> columns(String prefix, String key) {
    return Stream.of(
            key + " INTEGER",
            "name VARCHAR(25)",
            "address VARCHAR(25)",
            "city VARCHAR(10)",
            "nation VARCHAR(15)",
            "region VARCHAR(12)",
            "phone VARCHAR(15)")
        .map(column -> prefix + column)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static List<Object> company(String kind, int key, UniformRandom random) {
    int nation = random.between(0, NATIONS.size() - 1);
    return new ArrayList<>(
        List.of(
            key,
            String.format(Locale.ROOT, "%s#%09d", kind, key),
            random.letters(10, 25),
            "%-9.9s%s".formatted(NATIONS.get(nation), random.between(0, 9)),
            NATIONS.get(nation),
            REGIONS.get(nation / 5),
            "%s-%s-%s-%s"
                .formatted(
                    10 + nation,
                    random.between(100, 999),
                    random.between(100, 999),
                    random.between(1000, 9999))));
  }
}
