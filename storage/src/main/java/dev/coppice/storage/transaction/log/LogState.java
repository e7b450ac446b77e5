package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.PlacedSegment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Materialize;
import dev.coppice.storage.catalog.change.WholeTableChange.SetClustering;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The result of replaying the log: the newest snapshot, and every file that some snapshot may need.
 */
final class LogState {
  private static final char CHECKPOINT_TAG = 'K';

  private Snapshot snapshot;

  /** The files of the newest snapshot, with the first version that may need each. */
  private final Map<String, Long> live;

  /** The files that only older snapshots have, until they are known to be deleted. */
  private final Map<FileLifetime, Set<String>> retired;

  /** The state before any log is read. */
  LogState() {
    this(new Snapshot(0, Map.of()), new HashMap<>(), new HashMap<>());
  }

  private LogState(
      Snapshot snapshot, Map<String, Long> live, Map<FileLifetime, Set<String>> retired) {
    this.snapshot = snapshot;
    this.live = live;
    this.retired = retired;
  }

  /** The state of a database that has no past. */
  static LogState startingAt(Snapshot snapshot) {
    Map<String, Long> live = new HashMap<>();
    PlacedSegment.allIn(snapshot).stream()
        .flatMap(placed -> placed.segment().files())
        .forEach(file -> live.put(file.name(), snapshot.version()));
    return new LogState(snapshot, live, new HashMap<>());
  }

  Snapshot snapshot() {
    return snapshot;
  }

  /** If it throws, the snapshot is the old one, and it can be called again. */
  void apply(CommitRecord commit) {
    Snapshot next = snapshot;
    List<DataFile> released = new ArrayList<>();
    for (Change change : commit.changes()) {
      change.releasedFiles(next).forEach(released::add);
      next = change.applyTo(next);
    }
    next = next.atVersion(snapshot.version() + 1);
    if (released.stream().anyMatch(DataFile::holdsRanks)) {
      released.removeAll(rankFilesOf(next));
    }
    commit
        .revivableFiles()
        .filter(file -> !isLive(file.name()))
        .forEach(file -> revive(file.name()));
    commit.changes().stream()
        .flatMap(Change::namedFiles)
        .forEach(file -> live.putIfAbsent(file.name(), commit.baseVersion()));
    for (DataFile file : released) {
      Long first = live.get(file.name());
      if (first != null) {
        retire(file.name(), new FileLifetime(first, snapshot.version()));
        live.remove(file.name());
      }
    }
    snapshot = next;
  }

  /** Segments share these, so one that goes need not be the last to name them. */
  private static Set<DataFile> rankFilesOf(Snapshot snapshot) {
    return snapshot
        .keyRanks()
        .flatMap(ranks -> ranks.segments().stream())
        .map(Segment::file)
        .collect(Collectors.toSet());
  }

  void skipTo(long version) {
    snapshot = snapshot.atVersion(version);
  }

  boolean isLive(String name) {
    return live.containsKey(name);
  }

  /** A retired file that comes back is still needed by the snapshots that had it before. */
  private void revive(String name) {
    retired.keySet().stream()
        .filter(lifetime -> retired.getOrDefault(lifetime, Set.of()).contains(name))
        .findFirst()
        .ifPresent(
            lifetime -> {
              live.put(name, lifetime.first());
              forget(lifetime, name);
            });
  }

  private void retire(String name, FileLifetime lifetime) {
    retired.computeIfAbsent(lifetime, unused -> new HashSet<>()).add(name);
  }

  /** Retires the files that went in the logs between the two states, so that they get unmapped. */
  void succeed(LogState older) {
    Set<String> gone = older.knownFiles();
    gone.removeAll(knownFiles());
    long version = older.snapshot.version();
    gone.forEach(name -> retire(name, new FileLifetime(version, version)));
  }

  Set<String> knownFiles() {
    Set<String> known = new HashSet<>(live.keySet());
    retired.values().forEach(known::addAll);
    return known;
  }

  Set<FileLifetime> retiredLifetimes() {
    return Set.copyOf(retired.keySet());
  }

  List<String> retiredFiles(FileLifetime lifetime) {
    return List.copyOf(retired.getOrDefault(lifetime, Set.of()));
  }

  void forget(FileLifetime lifetime, String name) {
    Set<String> names = retired.get(lifetime);
    if (names != null && names.remove(name) && names.isEmpty()) {
      retired.remove(lifetime);
    }
  }

  /** A copy, to be encoded while this one moves on. */
  LogState copy() {
    Map<FileLifetime, Set<String>> retiredCopy = new HashMap<>();
    retired.forEach((lifetime, names) -> retiredCopy.put(lifetime, new HashSet<>(names)));
    return new LogState(snapshot, new HashMap<>(live), retiredCopy);
  }

  ByteBuffer toCheckpoint() {
    BinaryEncoder out = new BinaryEncoder();
    out.tag(CHECKPOINT_TAG);
    CatalogCodec.writeSnapshot(out, snapshot);
    out.map(live, BinaryEncoder::text, BinaryEncoder::number);
    out.map(
        retired,
        (same, life) -> same.number(life.first()).number(life.last()),
        BinaryEncoder::texts);
    List<Change> rest = new ArrayList<>(StatisticsCodec.changesOf(snapshot));
    snapshot.materialized().all().forEach(view -> rest.add(new Materialize(view)));
    for (Table table : snapshot.tables().values()) {
      Clustering clustering = table.definition().clustering();
      if (clustering != null) {
        rest.add(new SetClustering(table.name(), clustering));
      }
    }
    out.list(rest, ChangeCodec::write);
    return out.toBuffer();
  }

  static LogState fromCheckpoint(BinaryDecoder in) {
    if (in.tag() != CHECKPOINT_TAG) {
      throw new IllegalArgumentException("not a checkpoint");
    }
    LogState state =
        new LogState(
            CatalogCodec.readSnapshot(in),
            in.map(BinaryDecoder::text, BinaryDecoder::number),
            in.map(
                same -> new FileLifetime(same.number(), same.number()),
                same -> new HashSet<>(same.texts())));
    if (in.hasMore()) {
      for (Change change : in.list(ChangeCodec::read)) {
        state.snapshot = change.applyTo(state.snapshot);
      }
    }
    return state;
  }
}
