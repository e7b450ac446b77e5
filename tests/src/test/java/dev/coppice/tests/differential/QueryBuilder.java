package dev.coppice.tests.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws one star query over a {@link Warehouse}. */
final class QueryBuilder {
  private final Dice dice;
  private final List<Link> links;
  private final Conditions conditions;
  private final StringBuilder from = new StringBuilder("facts f");
  private final List<String> where = new ArrayList<>();
  private final List<String> columns = new ArrayList<>(List.of("f.k0", "f.k1", "f.quantity"));

  QueryBuilder(Dice dice, List<Link> links) {
    this.dice = dice;
    this.links = links;
    this.conditions = new Conditions(dice);
  }

  StarQuery build() {
    int first = dice.between(0, links.size() - 1);
    for (int i = 0; i < links.size(); i++) {
      addDimension((first + i) % links.size());
    }
    filterFacts();
    return switch (dice.between(0, 5)) {
      case 0 -> finish("SELECT DISTINCT ", someColumns(1, 3), "", false);
      case 1 ->
          finish("SELECT ", withColumns(someColumns(1, 3), "f.id", "f.k2", "f.amount"), "", true);
      default -> grouped();
    };
  }

  private void addDimension(int index) {
    String alias = "d" + index;
    String table = "dim" + index + " " + alias;
    Link link = links.get(index);
    int role = dice.between(0, 9);
    if (role < 6) {
      String kind =
          role < 4 ? "JOIN" : dice.oneOf("LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
      join(
          kind,
          table,
          "f.k" + index + " = " + alias + ".k",
          () -> conditions.onDimension(alias, link));
      columns.addAll(List.of(alias + ".grp", alias + ".tag", alias + ".tag", alias + ".k"));
      if (dice.percent(25)) {
        String outrigger = "o" + index;
        String equality = alias + ".family = " + outrigger + ".family";
        join(
            dice.oneOf("JOIN", "JOIN", "LEFT JOIN"),
            "families " + outrigger,
            equality,
            () -> conditions.onTag(outrigger + ".tag"));
        columns.add(outrigger + ".tag");
      }
    } else if (role < 8) {
      String filter =
          dice.percent(25)
              ? alias
                  + ".family IN (SELECT o.family FROM families o WHERE "
                  + conditions.onTag("o.tag")
                  + ")"
              : conditions.onDimension(alias, link);
      where.add("f.k%s IN (SELECT %s.k FROM %s WHERE %s)".formatted(index, alias, table, filter));
    }
  }

  /** The filter goes in ON, in WHERE or nowhere: under an outer join all three differ. */
  private void join(String kind, String table, String equality, Supplier<String> filter) {
    from.append("\n").append(kind).append(" ").append(table).append(" ON ").append(equality);
    if (dice.percent(30)) {
      from.append(" AND ").append(filter.get());
    } else if (dice.percent(65)) {
      where.add(filter.get());
    }
    if (dice.percent(8)) {
      from.append(" AND ").append(conditions.onKey("f.k0", links.get(0)));
    }
  }

  private void filterFacts() {
    for (int index = 0; index < links.size(); index++) {
      if (dice.percent(index == 0 ? 45 : 12)) {
        where.add(conditions.onKey("f.k" + index, links.get(index)));
      }
    }
    if (dice.percent(15)) {
      where.add(conditions.onNumber("f.quantity", 50));
    }
    if (where.size() > 1 && dice.percent(10)) {
      where.add("(" + where.remove(0) + " OR " + where.remove(0) + ")");
    }
  }

  private StarQuery grouped() {
    List<String> keys = someColumns(0, 3);
    List<String> outputs =
        withColumns(
            keys,
            "COUNT(*)",
            dice.oneOf("SUM(f.amount)", "SUM(f.id)", "SUM(f.amount * f.quantity)"),
            dice.oneOf("MIN(", "MAX(", "COUNT(") + dice.oneOf(columns) + ")");
    String groupBy = keys.isEmpty() ? "" : "\nGROUP BY " + String.join(", ", keys);
    String having = dice.percent(10) ? "\nHAVING COUNT(*) > " + dice.between(0, 5) : "";
    return finish("SELECT ", outputs, groupBy + having, false);
  }

  private List<String> someColumns(int fewest, int most) {
    return Stream.generate(() -> dice.oneOf(columns))
        .limit(dice.between(fewest, most))
        .distinct()
        .toList();
  }

  private static List<String> withColumns(List<String> first, String... more) {
    return Stream.concat(first.stream(), Stream.of(more)).toList();
  }

  private StarQuery finish(
      String select, List<String> outputs, String grouping, boolean needsLimit) {
    StringBuilder sql = new StringBuilder(select + String.join(", ", outputs) + "\nFROM " + from);
    if (!where.isEmpty()) {
      sql.append("\nWHERE ").append(String.join(" AND ", where));
    }
    sql.append(grouping);
    boolean ordered = needsLimit || dice.percent(50);
    if (ordered) {
      // By every column, so that no tie leaves the order, or the rows within a limit, open.
      sql.append(
          IntStream.rangeClosed(1, outputs.size())
              .mapToObj(
                  column ->
                      column + dice.oneOf("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST"))
              .collect(Collectors.joining(", ", "\nORDER BY ", "")));
      if (needsLimit || dice.percent(30)) {
        sql.append(" LIMIT ").append(dice.oneOf("1", "10", "100", "3000"));
      }
    }
    return new StarQuery(sql.toString(), conditions.boundValues(), ordered);
  }
}
