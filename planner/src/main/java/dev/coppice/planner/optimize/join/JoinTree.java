package dev.coppice.planner.optimize.join;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * One way to join some of a {@link JoinGraph}'s relations.
 *
 * @param inputs the streaming tree and then the built one, or none for a single relation
 * @param lastCost that of the topmost join alone
 */
record JoinTree(
    BitSet relations, List<JoinTree> inputs, JoinSide side, Cost lastCost, Cost totalCost) {
  /** Compared field by field: no saving of work pays for a cross join or an unmet preference. */
  record Cost(int crossJoins, int unmetPreferences, double work) implements Comparable<Cost> {
    private static final Cost NONE = new Cost(0, 0, 0);
    private static final Comparator<Cost> ORDER =
        Comparator.comparingInt(Cost::crossJoins)
            .thenComparingInt(Cost::unmetPreferences)
            .thenComparingDouble(Cost::work);

    Cost plus(Cost other) {
      return new Cost(
          crossJoins + other.crossJoins,
          unmetPreferences + other.unmetPreferences,
          work + other.work);
    }

    @Override
    public int compareTo(Cost other) {
      return ORDER.compare(this, other);
    }
  }

  static JoinTree leaf(int relation, JoinSide side) {
    BitSet relations = new BitSet();
    relations.set(relation);
    return new JoinTree(relations, List.of(), side, Cost.NONE, Cost.NONE);
  }

  static JoinTree of(JoinTree streaming, JoinTree built, double rows, Cost cost) {
    BitSet relations = (BitSet) streaming.relations.clone();
    relations.or(built.relations);
    return new JoinTree(
        relations,
        List.of(streaming, built),
        new JoinSide(Math.max(1, rows), Math.max(streaming.side.scanned(), built.side.scanned())),
        cost,
        cost.plus(streaming.totalCost).plus(built.totalCost));
  }
}
