package dev.coppice.storage.log;

import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.codec.Decoder;
import dev.coppice.storage.codec.Encoder;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The changes of one transaction.
 *
 * @param baseVersion the snapshot that the transaction pinned. Its new files count as used from
 *     that version on, so that its own open results keep them without a second pin.
 */
public record Commit(long baseVersion, List<Change> changes) {
  static final char TAG = 'C';

  ByteBuffer toPayload() {
    Encoder out = new Encoder();
    out.tag(TAG);
    out.number(baseVersion);
    out.list(changes, ChangeCodec::write);
    return out.toBuffer();
  }

  /** Reads what follows the tag. */
  static Commit read(Decoder in) {
    return new Commit(in.number(), in.list(ChangeCodec::read));
  }
}
