package dev.coppice.engine.session;

import dev.coppice.storage.Transaction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The savepoints of one transaction, oldest first. */
public final class Savepoints {
  private final Transaction transaction;
  private final List<Point> points = new ArrayList<>();

  /** One savepoint. Another that later takes its name is not the same. */
  public static final class Point {
    private final @Nullable String name;
    private final Transaction.Mark mark;

    private Point(@Nullable String name, Transaction.Mark mark) {
      this.name = name;
      this.mark = mark;
    }
  }

  Savepoints(Transaction transaction) {
    this.transaction = transaction;
  }

  /** An older one of the same name is released, but not those after it. */
  Point set(@Nullable String name) {
    if (name != null) {
      points.removeIf(point -> name.equals(point.name));
    }
    Point point = new Point(name, transaction.mark());
    points.add(point);
    return point;
  }

  Point named(String name) {
    return points.stream()
        .filter(point -> name.equals(point.name))
        .findAny()
        .orElseThrow(() -> missing(name));
  }

  /** The savepoint stays, and later ones are released. */
  void rollBackTo(Point point) {
    points.subList(positionOf(point) + 1, points.size()).clear();
    transaction.undoTo(point.mark);
  }

  /** Later ones are released with it. */
  void release(Point point) {
    points.subList(positionOf(point), points.size()).clear();
  }

  private int positionOf(Point point) {
    int position = points.lastIndexOf(point);
    if (position < 0) {
      throw missing(point.name);
    }
    return position;
  }

  private static CoppiceException missing(@Nullable String name) {
    return new CoppiceException(
        ErrorCode.NO_SUCH_SAVEPOINT,
        "%s is not set in this transaction; a savepoint ends with its transaction, or when it or an earlier one is released, or by a rollback past it"
            .formatted(name == null ? "the savepoint" : "savepoint " + name));
  }
}
