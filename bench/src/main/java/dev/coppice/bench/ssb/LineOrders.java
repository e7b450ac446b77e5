package dev.coppice.bench.ssb;

import dev.coppice.bench.suite.Dataset;
import java.time.LocalDate;
import java.time.Period;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The LINEORDER facts in date order, a month to a chunk and to a partition. Money is in cents. */
record LineOrders(Sizes sizes) {
  /** Orders stop early enough for every commit date to be in the DATE table. */
  private static final LocalDate END = LocalDate.of(1998, 8, 3);

  /** An order of the rows that has nothing to do with any column, and is the same in each load. */
  static final String RANDOM_ORDER = "hash(lo_orderkey * 8 + lo_linenumber)";

  private static final List<String> COLUMNS =
      List.of(
          "lo_orderkey BIGINT",
          "lo_linenumber INTEGER",
          "lo_custkey INTEGER",
          "lo_partkey INTEGER",
          "lo_suppkey INTEGER",
          "lo_orderdate INTEGER",
          "lo_orderpriority VARCHAR(15)",
          "lo_shippriority VARCHAR(1)",
          "lo_quantity INTEGER",
          "lo_extendedprice INTEGER",
          "lo_ordtotalprice INTEGER",
          "lo_discount INTEGER",
          "lo_revenue INTEGER",
          "lo_supplycost INTEGER",
          "lo_tax INTEGER",
          "lo_commitdate INTEGER",
          "lo_shipmode VARCHAR(10)");

  private static final List<String> FOREIGN_KEYS =
      List.of("lo_orderdate", "lo_custkey", "lo_partkey", "lo_suppkey");
  private static final List<String> PRIORITIES =
      List.of("1-URGENT", "2-HIGH", "3-MEDIUM", "4-NOT SPECIFIED", "5-LOW");
  private static final List<String> SHIP_MODES =
      List.of("AIR", "FOB", "MAIL", "RAIL", "REG AIR", "SHIP", "TRUCK");

  /** The discount and the tax are percentages. */
  private record Line(int part, int quantity, int discount, int tax) {
    int extendedPrice() {
      return quantity * Parts.priceOf(part);
    }

    long revenue() {
      return extendedPrice() * (100L - discount) / 100;
    }
  }

  Dataset table() {
    StringJoiner partitions = new StringJoiner(", ", "PARTITION BY RANGE (lo_orderdate) (", ")");
    List<Dataset.Chunk> chunks = new ArrayList<>();
    for (LocalDate first : Dates.FIRST.datesUntil(END, Period.ofMonths(1)).toList()) {
      partitions.add(
          "PARTITION p%s VALUES LESS THAN (%s)"
              .formatted(Dates.keyOf(first) / 100, Dates.keyOf(first.plusMonths(1))));
      chunks.add(sink -> addMonth(first, sink));
    }
    return Dataset.chunked("lineorder", COLUMNS, chunks)
        .asFacts(partitions.toString(), FOREIGN_KEYS);
  }

  private void addMonth(LocalDate first, Dataset.RowSink sink) {
    UniformRandom random = new UniformRandom("lineorder " + YearMonth.from(first));
    for (LocalDate day : first.datesUntil(first.plusMonths(1)).filter(END::isAfter).toList()) {
      long last = ordersBefore(day.plusDays(1));
      for (long order = ordersBefore(day) + 1; order <= last; order++) {
        addOrder(order, day, random, sink);
      }
    }
  }

  private long ordersBefore(LocalDate day) {
    return sizes.orders()
        * ChronoUnit.DAYS.between(Dates.FIRST, day)
        / ChronoUnit.DAYS.between(Dates.FIRST, END);
  }

  private void addOrder(long order, LocalDate day, UniformRandom random, Dataset.RowSink sink) {
    int customer = orderingCustomer(random);
    String priority = random.oneOf(PRIORITIES);
    Line[] lines = new Line[random.between(1, 7)];
    long totalPrice = 0;
    for (int i = 0; i < lines.length; i++) {
      lines[i] =
          new Line(
              random.between(1, sizes.parts()),
              random.between(1, 50),
              random.between(0, 10),
              random.between(0, 8));
      totalPrice += lines[i].revenue() * (100 + lines[i].tax()) / 100;
    }
    int lineNumber = 0;
    for (Line line : lines) {
      sink.add(
          order,
          ++lineNumber,
          customer,
          line.part(),
          random.between(1, sizes.suppliers()),
          Dates.keyOf(day),
          priority,
          "0",
          line.quantity(),
          line.extendedPrice(),
          totalPrice,
          line.discount(),
          line.revenue(),
          Parts.priceOf(line.part()) * 6 / 10,
          line.tax(),
          Dates.keyOf(day.plusDays(random.between(30, 90))),
          random.oneOf(SHIP_MODES));
    }
  }

  /** Every third customer never orders. */
  private int orderingCustomer(UniformRandom random) {
    int customer;
    do {
      customer = random.between(1, sizes.customers());
    } while (customer % 3 == 0);
    return customer;
  }
}
