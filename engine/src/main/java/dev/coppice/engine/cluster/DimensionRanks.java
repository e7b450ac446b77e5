package dev.coppice.engine.cluster;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.KeyRanks;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.MappingLease;
import dev.coppice.storage.file.VerificationPolicy;
import dev.coppice.storage.write.SegmentRows;
import dev.coppice.storage.write.TableWriter;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Ranks a dimension's keys by one group of a clustering, or finds ranks that will do. */
final class DimensionRanks {
  /** A dimension that has changed is ranked anew only for at least this fraction of its rows. */
  private static final int KEYS_PER_ROW = 4;

  private final Table dimension;
  private final ScratchQueries queries;
  private final List<DataType> types = new ArrayList<>();
  private final String query;
  private final Map<DataFile, Boolean> soundFiles = new HashMap<>();

  DimensionRanks(Table fact, Clustering.Group group, Table dimension, ScratchQueries queries) {
    this.dimension = dimension;
    this.queries = queries;
    List<String> keys = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    for (Clustering.KeyPair pair : group.keys()) {
      String key = nameOf(pair.dimension());
      DataType own = dimension.columnNamed(pair.dimension()).type();
      DataType wanted = fact.columnNamed(pair.fact()).type();
      // A scan reads the ranks' keys as values of the fact's column, so they must fit that.
      boolean isCast = own.isExactNumber() && !own.equals(wanted);
      String most =
          isCast && !wanted.isFloating()
              ? new BigDecimal(wanted.greatestUnits(), wanted.scale()).toPlainString()
              : null;
      conditions.add(
          most == null ? key + " IS NOT NULL" : "%s BETWEEN -%s AND %2$s".formatted(key, most));
      keys.add(
          "%s AS K%s"
              .formatted(isCast ? "CAST(%s AS %s)".formatted(key, wanted) : key, keys.size()));
      types.add(isCast ? wanted : own);
    }
    // A key that has several rows gets one rank, so that no fact is repeated.
    query =
        """
        SELECT %1$s, R, COUNT(*) OVER (PARTITION BY R) FROM (
          SELECT %1$s, MIN(R) AS R
          FROM (SELECT %2$s, DENSE_RANK() OVER (ORDER BY %3$s) AS R FROM D WHERE %4$s)
          GROUP BY %1$s)
        ORDER BY %1$s"""
            .formatted(
                ScratchQueries.listOf(keys.size(), at -> "K" + at),
                String.join(", ", keys),
                ScratchQueries.listOf(
                    group.columns().size(), at -> nameOf(group.columns().get(at))),
                String.join(" AND ", conditions));
    types.addAll(List.of(DataType.BIGINT, DataType.BIGINT));
  }

  private String nameOf(String column) {
    return "C" + dimension.findColumn(column).orElseThrow();
  }

  Table asTable(String name, List<Segment> rows) {
    return ScratchQueries.table(name, types, rows);
  }

  /**
   * Ranks by which to sort so many rows. The digests only save work: whatever ranks the rows are
   * sorted by, their zone maps are true of those.
   */
  KeyRanks forRows(long rows, Snapshot snapshot) {
    long definition = digestOf(List.of(dimension.id(), query, types));
    long state =
        digestOf(
            dimension.partitions().stream()
                .map(leaf -> List.of(leaf.id(), leaf.dataVersion()))
                .toList());
    List<KeyRanks> known =
        snapshot.keyRanks().filter(each -> each.definition() == definition).toList();
    Optional<KeyRanks> current =
        known.stream().filter(each -> each.state() == state && areSound(each)).findFirst();
    if (current.isPresent()) {
      return current.get();
    } else if (!known.isEmpty()
        && rows * KEYS_PER_ROW < dimension.rowCount()
        && areSound(known.get(known.size() - 1))) {
      return known.get(known.size() - 1);
    }
    List<Segment> made = rank();
    // After a change that moved no key, the old files serve, and a scan looks up only those.
    return new KeyRanks(
        definition,
        state,
        known.stream()
            .filter(old -> checksumsOf(old.segments()).equals(checksumsOf(made)) && areSound(old))
            .map(KeyRanks::segments)
            .findFirst()
            .orElse(made));
  }

  /** Damaged ranks are made anew, so that they stop no load, and MOVE gets rid of them. */
  private boolean areSound(KeyRanks ranks) {
    return ranks.segments().stream()
        .allMatch(segment -> soundFiles.computeIfAbsent(segment.file(), file -> canRead(segment)));
  }

  private boolean canRead(Segment ranks) {
    List<Segment> rows = List.of(ranks);
    try {
      return queries
          .files()
          .verification()
          .verifying(
              () -> {
                SegmentRows.read(asTable("R", rows), rows, queries.files(), batch -> {});
                return true;
              });
    } catch (CoppiceException e) {
      if (e.code() != ErrorCode.DAMAGED_FILE) {
        throw e;
      }
      return false;
    }
  }

  private static long digestOf(List<?> parts) {
    return Hashing.komihash5_0().hashCharsToLong(parts.toString());
  }

  private static List<Integer> checksumsOf(List<Segment> segments) {
    return segments.stream().map(segment -> segment.file().footerChecksum()).toList();
  }

  private List<Segment> rank() {
    Table rows = ScratchQueries.table("D", ScratchQueries.typesOf(dimension), dimension.segments());
    try (PooledWriteResources resources =
            new PooledWriteResources(queries.control(), queries.files());
        TableWriter writer =
            new TableWriter(
                asTable("R", List.of()), new RankFiles(queries.files()), resources, null)) {
      queries.run(query, rows, List.of(), writer::write);
      return writer.finish().values().stream().flatMap(List::stream).toList();
    }
  }

  /** Gives files the extension by which the log knows that segments share them. */
  private record RankFiles(DataFiles files) implements DataFiles {
    @Override
    public String write(String extension, List<ByteBuffer> content) {
      return files.write(DataFile.RANKS_EXTENSION, content);
    }

    @Override
    public <T> MappingLease<T> open(DataFile file, Class<T> type, Function<ByteBuffer, T> reader) {
      return files.open(file, type, reader);
    }

    @Override
    public VerificationPolicy verification() {
      return files.verification();
    }
  }
}
