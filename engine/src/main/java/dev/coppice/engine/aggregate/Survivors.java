package dev.coppice.engine.aggregate;

import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value of any type for each group. Rows are kept as they come, and are thinned out to one a
 * group whenever they have piled up.
 */
final class Survivors implements Accumulator {
  /** Says which of two values of one group survives. */
  interface Duel {
    boolean challengerWins(Vector values, int challenger, int holder);
  }

  private final DataType type;
  private final Duel duel;
  private final List<Batch> pending = new ArrayList<>();
  private long pendingRows;
  private long bytes;
  private @Nullable GroupedRows arranged;

  Survivors(DataType type, Duel duel) {
    this.type = type;
    this.duel = duel;
  }

  boolean isEmpty() {
    return pending.isEmpty();
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(Groups groups, List<Vector> arguments) {
    keep(new Batch(List.of(arguments.get(0), groups.asColumn()), groups.ids().length));
    if (pendingRows > 2L * groups.groupCount()) {
      Batch all = takePending();
      int[] winners =
          Arrays.stream(winners(all, groups.groupCount())).filter(row -> row >= 0).toArray();
      keep(all.take(winners, winners.length).compacted());
    }
  }

  @Override
  public void merge(Groups groups, Accumulator other, int[] sources) {
    Survivors theirs = (Survivors) other;
    if (theirs.arranged == null) {
      Batch all = Batch.concat(List.of(type, DataType.BIGINT), theirs.pending);
      theirs.arranged = new GroupedRows(Groups.idsIn(all.column(1)), all.select(new int[] {0}));
    }
    theirs.arranged.addTo(this, groups, sources);
  }

  @Override
  public Vector result(int groupCount) {
    Batch all = takePending();
    int[] winners = winners(all, groupCount);
    Arrays.setAll(winners, group -> winners[group] < 0 ? all.size() : winners[group]);
    return Vectors.concat(type, List.of(all.column(0), Vectors.repeat(type, null, 1)))
        .take(winners, groupCount);
  }

  @Override
  public long bytes() {
    return bytes;
  }

  private void keep(Batch batch) {
    pending.add(batch);
    pendingRows += batch.size();
    bytes += batch.bytes();
  }

  private Batch takePending() {
    Batch all = Batch.concat(List.of(type, DataType.BIGINT), pending);
    pending.clear();
    pendingRows = 0;
    bytes = 0;
    return all;
  }

  /** Each group's surviving row, or -1. */
  private int[] winners(Batch all, int groupCount) {
    int[] winners = new int[groupCount];
    Arrays.fill(winners, -1);
    Vector values = all.column(0);
    int[] groups = Groups.idsIn(all.column(1));
    for (int row = 0; row < all.size(); row++) {
      int group = groups[row];
      if (winners[group] < 0 || duel.challengerWins(values, row, winners[group])) {
        winners[group] = row;
      }
    }
    return winners;
  }
}
