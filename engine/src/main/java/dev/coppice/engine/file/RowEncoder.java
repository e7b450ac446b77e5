package dev.coppice.engine.file;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns rows into the bytes of one file. */
public interface RowEncoder {
  /** The most rows that are encoded together. */
  int groupRows();

  /** What comes before the rows. */
  byte[] head();

  /** Encodes some rows, at their working types. Many threads may call it at once. */
  Group encode(List<Batch> rows);

  /** What comes after them, once all groups have been placed. */
  byte[] tail();

  /**
   * Some rows, encoded.
   *
   * @param placed is told the offset of the bytes in the file, in the groups' order
   */
  record Group(ByteBuffer bytes, LongConsumer placed) {}

  /**
   * One column of some batches, at exactly its declared type.
   *
   * @param instants if timestamps are to be written as such
   */
  static List<Vector> piecesOf(
      List<Batch> rows, int position, DataType type, @Nullable Instants instants) {
    Stream<Vector> pieces =
        rows.stream().map(batch -> Conversions.widen(batch.column(position), type));
    return instants != null && type.kind() == TypeKind.TIMESTAMP
        ? pieces.map(each -> instants.toInstants((LongVector) each)).toList()
        : pieces.toList();
  }

  /** Timestamps are written as instants only if a zone is given. */
  static @Nullable Instants instantsIn(CopyOptions options) {
    return options.text(CopyOption.TIMEZONE).isPresent() ? Instants.of(options) : null;
  }
}
