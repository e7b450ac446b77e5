package dev.coppice.storage.format.arrow;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.DataFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of a segment's file, of either format, as views of its bytes.
 *
 * <p>The catalog has the footer's checksum, and the footer has those of the buffers and the
 * messages before them. In format 1 the messages have none, but a wrong place fails a buffer's
 * check.
 */
public final class ArrowReader {
  /** Validity, offsets and data. */
  private static final int BINARY_BUFFERS = 3;

  private final CheckedBytes file;
  private final ByteBuffer footerBytes;

  public ArrowReader(DataFile identity, ByteBuffer bytes) {
    file = new CheckedBytes(identity.name(), bytes);
    int footerEnd = bytes.limit() - ArrowIpc.MAGIC.length() - 4;
    int footerLength = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN).getInt(footerEnd);
    footerBytes =
        file.piece((long) footerEnd - footerLength, footerLength, identity.footerChecksum());
    Footer footer = footer();
    if (footer.customMetadataLength() > 0) {
      Block batch = footer.recordBatches(0);
      int checksum = Integer.parseUnsignedInt(footer.customMetadata(0).value(), 16);
      file.piece(0, batch.offset() + batch.metaDataLength(), checksum);
    }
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
    Schema schema = footer.schema();
    int buffersBefore = 0;
    int dictionariesBefore = 0;
    for (int earlier = 0; earlier < slot; earlier++) {
      Field field = schema.fields(earlier);
      buffersBefore += bufferCount(field);
      dictionariesBefore += field.dictionary() == null ? 0 : 1;
    }
    Field field = schema.fields(slot);
    Map<String, String> metadata = new HashMap<>();
    for (int at = 0; at < field.customMetadataLength(); at++) {
      KeyValue property = field.customMetadata(at);
      metadata.put(property.key(), property.value());
    }
    String[] checksums = requireNonNull(metadata.remove(FieldProperties.CHECKSUMS)).split(",", -1);
    Block batch = footer.recordBatches(0);
    if (field.typeType() != Type.Struct_) {
      List<ByteBuffer> buffers = new ArrayList<>();
      for (int at = 0; at < checksums.length; at++) {
        int inDictionary = at - bufferCount(field);
        buffers.add(
            inDictionary < 0
                ? buffer(batch, buffersBefore + at, checksums[at], at == 1 ? Long.BYTES : 0)
                : buffer(footer.dictionaries(dictionariesBefore), inDictionary, checksums[at], 0));
      }
      return Format1Fields.column(field, metadata, buffers);
    }
    List<ColumnEncoding> encodings = new ArrayList<>();
    for (String name : requireNonNull(metadata.remove(FieldProperties.ENCODING)).split(",", -1)) {
      encodings.add(ColumnEncoding.valueOf(name.toUpperCase(Locale.ROOT)));
    }
    Map<ColumnPart, ByteBuffer> parts = new EnumMap<>(ColumnPart.class);
    for (int at = 0; at < checksums.length; at++) {
      parts.put(
          ColumnPart.valueOf(field.children(at).name().toUpperCase(Locale.ROOT)),
          buffer(batch, buffersBefore + BINARY_BUFFERS * (at + 1), checksums[at], 0));
    }
    return new ArrowColumn(field.name(), encodings, metadata, parts);
  }

  private static int bufferCount(Field field) {
    return switch (field.typeType()) {
      case Type.Struct_ -> 1 + BINARY_BUFFERS * field.childrenLength();
      case Type.Utf8, Type.Binary -> field.dictionary() == null ? BINARY_BUFFERS : 2;
      default -> 2;
    };
  }

  /**
   * A buffer of a batch of rows, or of a dictionary's.
   *
   * @param spare how many of the following bytes to add, as codes are read in longs
   */
  private ByteBuffer buffer(Block block, int number, String checksum, int spare) {
    Message message =
        Message.getRootAsMessage(
            file.bytes().slice((int) block.offset() + 8, block.metaDataLength() - 8));
    RecordBatch batch =
        message.headerType() == MessageHeader.DictionaryBatch
            ? present((DictionaryBatch) message.header(new DictionaryBatch())).data()
            : (RecordBatch) message.header(new RecordBatch());
    Buffer buffer = present(present(batch).buffers(number));
    long offset = block.offset() + block.metaDataLength() + buffer.offset();
    ByteBuffer checked =
        file.piece(offset, buffer.length(), Integer.parseUnsignedInt(checksum, 16));
    return file.bytes().slice((int) offset, checked.limit() + spare);
  }

  private <T> T present(@Nullable T part) {
    if (part == null) {
      throw file.damaged(null);
    }
    return part;
  }
}
