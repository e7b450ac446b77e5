package dev.coppice.tests.concurrent;

import dev.coppice.tests.concurrent.Family.Row;
import dev.coppice.tests.support.Dice;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A random statement, and what it does to the model. A parent's key has two columns, a number and a
 * text, which both follow from the model's one number.
 */
record Write(String sql, Consumer<Family> effect) {
  static final int KEYS = 16;

  static Write draw(Dice dice, String onDelete) {
    int key = dice.between(0, KEYS - 1);
    int other = dice.between(0, KEYS - 1);
    int n = dice.between(1, 9);
    Integer parent = dice.percent(25) ? null : other;
    Predicate<Row> theParent = row -> !row.child() && row.key() == key;
    Predicate<Row> theChild = row -> row.child() && row.key() == key;
    String ofParent = " WHERE (a, b) = (%s)".formatted(columnsOf(key));
    return switch (dice.between(0, 11)) {
      case 0, 1 ->
          new Write(
              "INSERT INTO parents VALUES (%s, %s), (%s, 0)"
                  .formatted(columnsOf(key), n, columnsOf(other)),
              model -> {
                model.add(Row.ofParent(key, n));
                model.add(Row.ofParent(other, 0));
              });
      case 2 ->
          new Write(
              """
              MERGE INTO parents p USING (VALUES (%s)) AS s (a, b) ON p.a = s.a AND p.b = s.b
              WHEN MATCHED THEN UPDATE SET n = n + %s WHEN NOT MATCHED THEN INSERT VALUES (s.a, s.b, 0)"""
                  .formatted(columnsOf(key), n),
              model -> {
                if (!model.update(theParent, row -> row.plus(n))) {
                  model.add(Row.ofParent(key, 0));
                }
              });
      case 3 ->
          new Write(
              "UPDATE parents SET n = n + " + n + ofParent,
              model -> model.update(theParent, row -> row.plus(n)));
      case 4 ->
          new Write(
              "UPDATE parents SET (a, b) = (%s)".formatted(columnsOf(other)) + ofParent,
              model -> model.update(theParent, row -> Row.ofParent(other, row.n())));
      case 5 ->
          new Write(
              "DELETE FROM parents" + ofParent,
              model -> follow(model.delete(theParent), onDelete, model));
      case 6, 7, 8 -> {
        Integer boss = dice.percent(70) ? null : dice.between(0, KEYS - 1);
        Integer tag = dice.percent(50) ? null : dice.between(0, KEYS - 1);
        yield new Write(
            "INSERT INTO children VALUES (%s, %s, %s, %s, %s)"
                .formatted(key, columnsOf(parent), boss, tag, n),
            model -> model.add(Row.ofChild(key, parent, boss, tag, n)));
      }
      case 9 ->
          new Write(
              "UPDATE children SET n = n + %s WHERE id IN (%s, %s)".formatted(n, key, other),
              model ->
                  model.update(
                      theChild.or(row -> row.child() && row.key() == other), row -> row.plus(n)));
      case 10 ->
          new Write(
              "UPDATE children SET (a, b) = (%s) WHERE id = %s".formatted(columnsOf(parent), key),
              model -> model.update(theChild, row -> row.under(parent)));
      default ->
          new Write("DELETE FROM children WHERE id = " + key, model -> model.delete(theChild));
    };
  }

  static String columnsOf(Integer parent) {
    return parent == null ? "1, NULL" : "%s, 'k%s'".formatted(parent % 4, parent / 4);
  }

  private static void follow(List<Row> parents, String onDelete, Family model) {
    Predicate<Row> orphan =
        row -> parents.stream().anyMatch(gone -> Integer.valueOf(gone.key()).equals(row.parent()));
    if (onDelete.equals("CASCADE")) {
      model.delete(orphan);
    } else if (onDelete.equals("SET NULL")) {
      model.update(orphan, row -> row.under(null));
    }
  }
}
