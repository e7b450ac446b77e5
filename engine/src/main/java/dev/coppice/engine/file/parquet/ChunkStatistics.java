package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.Zone;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a file records of one column's chunks and pages, and leaves out what writers are known
 * to get wrong. Old ones ordered bytes as if they had a sign, and several did so for decimals in
 * bytes long after; INT96 has no order at all; and NaN is left out of the ends, or spoils them.
 *
 * @param order the one that the footer declares, if it does
 */
record ChunkStatistics(ParquetColumn column, @Nullable ColumnOrder order) {
  /** The greatest character, which makes a bound of a text that was merely cut short. */
  private static final byte[] LAST_CHARACTER =
      Character.toString(Character.MAX_CODE_POINT).getBytes(StandardCharsets.UTF_8);

  /** It reads fields, since Thrift's getters of bytes change the object that threads share. */
  Zone ofChunk(ColumnChunk chunk, long rows) {
    ColumnMetaData about = chunk.getMeta_data();
    Statistics stated = about == null ? null : about.getStatistics();
    if (about == null
        || stated == null
        || about.getNum_values() != rows
        || about.getType() != column.stored()) {
      return Zone.unknown(rows);
    }
    Vector ends =
        stated.min_value != null || column.stored() == Type.BYTE_ARRAY
            ? endsOf(
                stated.min_value,
                stated.max_value,
                stated.isSetIs_max_value_exact() && !stated.isIs_max_value_exact())
            : endsOf(stated.min, stated.max, false);
    long nulls = nullsOf(stated.isSetNull_count() ? stated.getNull_count() : -1, rows);
    return new Zone(
        rows,
        nulls,
        stated.getDistinct_count(),
        ends,
        !stated.isSetNan_count() || stated.getNan_count() != 0);
  }

  private long nullsOf(long stated, long rows) {
    return !column.isOptional() ? 0 : stated > rows ? -1 : stated;
  }

  List<Zone> ofPages(ColumnChunk chunk, long rows, InputFile input) {
    if (!chunk.isSetColumn_index_offset() || !chunk.isSetOffset_index_offset()) {
      return List.of();
    }
    ColumnIndex index = new ColumnIndex();
    OffsetIndex offsets = new OffsetIndex();
    Thrift.read(index, input.read(chunk.getColumn_index_offset(), chunk.getColumn_index_length()));
    Thrift.read(
        offsets, input.read(chunk.getOffset_index_offset(), chunk.getOffset_index_length()));
    List<PageLocation> pages = requireNonNull(offsets.getPage_locations());
    List<Long> nullCounts = index.getNull_counts();
    ByteSource.require(
        index.getNull_pagesSize() == pages.size() && pages.get(0).getFirst_row_index() == 0);
    List<Zone> zones = new ArrayList<>();
    for (int at = 0; at < pages.size(); at++) {
      long end = at + 1 < pages.size() ? pages.get(at + 1).getFirst_row_index() : rows;
      long count = end - pages.get(at).getFirst_row_index();
      ByteSource.require(count >= 0 && end >= 0);
      // Some writers call a page NULL when they merely have no ends for it, so only a count tells.
      Vector ends =
          requireNonNull(index.getNull_pages()).get(at)
              ? null
              : endsOf(
                  requireNonNull(index.getMin_values()).get(at),
                  requireNonNull(index.getMax_values()).get(at),
                  false);
      zones.add(
          new Zone(
              count, nullsOf(nullCounts == null ? -1 : nullCounts.get(at), count), 0, ends, true));
    }
    return zones;
  }

  private @Nullable Vector endsOf(
      @Nullable ByteBuffer least, @Nullable ByteBuffer greatest, boolean isCut) {
    if (least == null || greatest == null || (order != null && !order.isSet())) {
      return null;
    }
    DataType type = column.decoder().type();
    int width = column.stored() == Type.BOOLEAN ? 1 : column.width();
    ByteSink both = new ByteSink().put(least).put(greatest);
    Vector ends = null;
    if (type.isText()) {
      if (column.stored() == Type.BYTE_ARRAY && order != null && order.isSetTYPE_ORDER()) {
        byte[] bytes = (isCut ? both.put(LAST_CHARACTER) : both).toArray();
        ends =
            column
                .decoder()
                .of(new TextArray(bytes, new int[] {0, least.remaining(), bytes.length}, 2));
      }
    } else if ((column.hasNumbers() || column.stored() == Type.BOOLEAN)
        && least.remaining() == width
        && greatest.remaining() == width) {
      ends = column.decoder().ofNumbers(ByteSource.wrap(both.toArray()), width, 2);
    }
    // Unsigned numbers that were ordered as if they had a sign come out reversed, or else right.
    boolean isSound =
        ends != null
            && !ends.hasNull()
            && ends.compare(0, ends, 1) <= 0
            && !(ends instanceof DoubleVector doubles && Double.isNaN(doubles.values()[1]));
    return isSound ? ends : null;
  }
}
