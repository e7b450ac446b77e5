package dev.coppice.bench.ssb;

import dev.coppice.bench.suite.Dataset;
import java.util.List;

/** The PART table: 5 manufacturers, each with 5 categories of 40 brands. */
final class Parts {
  private static final List<String> COLUMNS =
      List.of(
          "p_partkey INTEGER",
          "p_name VARCHAR(22)",
          "p_mfgr VARCHAR(6)",
          "p_category VARCHAR(7)",
          "p_brand1 VARCHAR(9)",
          "p_color VARCHAR(11)",
          "p_type VARCHAR(25)",
          "p_size INTEGER",
          "p_container VARCHAR(10)");

  // A colour is a shade and a hue, which makes 90. No query reads one.
  private static final List<String> SHADES = words("pale dark deep soft warm cool dull rich mid");
  private static final List<String> HUES =
      words("red blue green grey brown pink gold teal plum amber");

  private static final List<String> GRADES = words("STANDARD SMALL MEDIUM LARGE ECONOMY PROMO");
  private static final List<String> FINISHES = words("ANODIZED BURNISHED PLATED POLISHED BRUSHED");
  private static final List<String> METALS = words("TIN NICKEL BRASS STEEL COPPER");
  private static final List<String> PACK_SIZES = words("SM MED LG JUMBO WRAP");
  private static final List<String> PACKS = words("CASE BOX BAG JAR PKG PACK CAN DRUM");

  private Parts() {}

  static Dataset table(int count) {
    return Dataset.plain(
        "part",
        COLUMNS,
        sink -> {
          UniformRandom random = new UniformRandom("part");
          for (int key = 1; key <= count; key++) {
            String manufacturer = "MFGR#" + random.between(1, 5);
            String category = manufacturer + random.between(1, 5);
            sink.add(
                key,
                color(random) + " " + color(random),
                manufacturer,
                category,
                category + random.between(1, 40),
                color(random),
                String.join(
                    " ", random.oneOf(GRADES), random.oneOf(FINISHES), random.oneOf(METALS)),
                random.between(1, 50),
                random.oneOf(PACK_SIZES) + " " + random.oneOf(PACKS));
          }
        });
  }

  /** The retail price in cents, which follows from the key alone. */
  static int priceOf(int key) {
    return 90_000 + key / 10 % 20_001 + 100 * (key % 1_000);
  }

  private static String color(UniformRandom random) {
    return random.oneOf(SHADES) + random.oneOf(HUES);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
