package dev.coppice.storage.format.index;

import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.format.column.StoredColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/**
 * The rows of one segment, by the value of one column.
 *
 * <p>Each key has a <em>slot</em>, in ascending order, with NULL last. Running counts tell how many
 * rows any run of slots has without touching the rows, so a scan knows what the index would save
 * before it commits to it. A frequent key's rows are a Roaring bitmap. A rare key's are a list, as
 * a bitmap for a row or two is several times the size and as much slower to read.
 */
public final class SegmentIndex {
  private final PackedSection keys;
  private final RowLists lists;
  private final FrequentKeys frequent;

  public SegmentIndex(String fileName, int footerChecksum, ByteBuffer bytes) {
    Sections sections = Sections.of(new CheckedBytes(fileName, bytes), footerChecksum);
    // In the order of IndexSection.
    keys = sections.nextNumbers(Long.BYTES);
    PackedSection starts = sections.nextNumbers(Integer.BYTES);
    PackedSection entries = sections.nextNumbers(Integer.BYTES);
    IntBuffer table = sections.next(0).asIntBuffer();
    if (sections.isFormat1) {
      frequent = new FrequentKeys(table, sections.next(0), starts);
      lists = new RowLists(starts, entries, PackedSection.EMPTY, Integer.SIZE - 1, frequent);
    } else {
      frequent = new FrequentKeys(table, sections.next(0), null);
      PackedSection extraRows = sections.nextNumbers(Integer.BYTES);
      lists = new RowLists(starts, entries, extraRows, sections.footer.getInt(), null);
    }
  }

  /** Hands out the sections of a file one after another, once their checksums hold. */
  private record Sections(CheckedBytes file, ByteBuffer footer, boolean isFormat1) {
    static Sections of(CheckedBytes file, int footerChecksum) {
      ByteBuffer bytes = file.bytes().duplicate().order(ByteOrder.LITTLE_ENDIAN);
      boolean isFormat1 =
          bytes.limit() >= Integer.BYTES
              && bytes.getInt(bytes.limit() - Integer.BYTES) == IndexSection.FORMAT_1_MAGIC;
      int length = isFormat1 ? IndexSection.FORMAT_1_FOOTER_BYTES : IndexSection.FOOTER_BYTES;
      return new Sections(
          file, file.piece((long) bytes.limit() - length, length, footerChecksum), isFormat1);
    }

    /** The next section and some bytes after it, which there are because the footer comes last. */
    ByteBuffer next(int padding) {
      int offset = footer.getInt();
      int length = file.piece(offset, footer.getInt(), footer.getInt()).limit();
      ByteBuffer section = file.bytes().slice(offset, length + padding);
      return section.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    PackedSection nextNumbers(int bytesInFormat1) {
      ByteBuffer padded = next(Long.BYTES);
      return isFormat1 ? PackedSection.plain(padded, bytesInFormat1) : PackedSection.read(padded);
    }
  }

  /**
   * The rows whose value is in the set.
   *
   * @param column the column that this index was built from
   */
  public Postings find(StoredColumn column, ValueSet set, DataType type) {
    return new KeyLookup(this).find(column, set, type);
  }

  int nullSlot() {
    return lists.slotCount() - 1;
  }

  PackedSection keys() {
    return keys;
  }

  RowLists lists() {
    return lists;
  }

  FrequentKeys frequent() {
    return frequent;
  }
}
