package dev.coppice.storage.format.arrow;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.DataFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of a file that {@link ArrowWriter} wrote, as views of its bytes.
 *
 * <p>The catalog has the footer's checksum, and the footer has those of the buffers. The messages
 * between have none: they only say where buffers lie, and a wrong place fails the buffer's check.
 */
public final class ArrowReader {
  private final CheckedBytes file;
  private final ByteBuffer footerBytes;

  public ArrowReader(DataFile identity, ByteBuffer bytes) {
    file = new CheckedBytes(identity.name(), bytes);
    int footerEnd = bytes.limit() - ArrowIpc.MAGIC.length() - 4;
    int footerLength = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN).getInt(footerEnd);
    footerBytes =
        file.piece((long) footerEnd - footerLength, footerLength, identity.footerChecksum());
  }

  public int columnCount() {
    return footer().schema().fieldsLength();
  }

  /** A column whose buffers have all been checked. */
  public ArrowColumn column(int slot) {
    try {
      return read(footer(), slot);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw file.damaged(e);
    }
  }

  private Footer footer() {
    return Footer.getRootAsFooter(footerBytes.duplicate());
  }

  private ArrowColumn read(Footer footer, int slot) {
    int buffersBefore = 0;
    int dictionariesBefore = 0;
    for (int earlier = 0; earlier < slot; earlier++) {
      Field field = footer.schema().fields(earlier);
      buffersBefore += ArrowType.of(field).bufferCount();
      dictionariesBefore += field.dictionary() == null ? 0 : 1;
    }
    Field field = footer.schema().fields(slot);
    ArrowType type = ArrowType.of(field);
    Map<String, String> metadata = new HashMap<>();
    for (int at = 0; at < field.customMetadataLength(); at++) {
      KeyValue property = field.customMetadata(at);
      metadata.put(property.key(), property.value());
    }
    List<String> checksums =
        List.of(requireNonNull(metadata.remove(ArrowWriter.CHECKSUMS)).split(",", -1));

    Block block = footer.recordBatches(0);
    RecordBatch rows = present((RecordBatch) message(block).header(new RecordBatch()));
    List<ByteBuffer> buffers =
        buffers(block, rows, buffersBefore, checksums.subList(0, type.bufferCount()));
    List<ByteBuffer> dictionary = List.of();
    if (field.dictionary() != null) {
      block = footer.dictionaries(dictionariesBefore);
      RecordBatch entries =
          present(present((DictionaryBatch) message(block).header(new DictionaryBatch())).data());
      dictionary =
          buffers(block, entries, 0, checksums.subList(type.bufferCount(), checksums.size()));
    }
    return new ArrowColumn(
        field.name(),
        type,
        metadata,
        (int) present(rows.nodes(slot)).nullCount(),
        buffers,
        dictionary);
  }

  private Message message(Block block) {
    return Message.getRootAsMessage(
        file.bytes().slice((int) block.offset() + 8, block.metaDataLength() - 8));
  }

  private List<ByteBuffer> buffers(
      Block block, RecordBatch batch, int first, List<String> checksums) {
    List<ByteBuffer> buffers = new ArrayList<>();
    for (String checksum : checksums) {
      Buffer buffer = present(batch.buffers(first + buffers.size()));
      long offset = block.offset() + block.metaDataLength() + buffer.offset();
      buffers.add(file.piece(offset, buffer.length(), Integer.parseUnsignedInt(checksum, 16)));
    }
    return buffers;
  }

  private <T> T present(@Nullable T part) {
    if (part == null) {
      throw file.damaged(null);
    }
    return part;
  }
}
