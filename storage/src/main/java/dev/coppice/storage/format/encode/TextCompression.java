package dev.coppice.storage.format.encode;

import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.FieldProperties;
import dev.coppice.storage.format.fsst.FsstCompressor;
import dev.coppice.storage.format.fsst.FsstEncoder;
import dev.coppice.storage.format.fsst.FsstSymbol;
import dev.coppice.storage.format.fsst.FsstTrainer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compresses the rows of a column with a table of symbols that is trained on a sample of them. */
record TextCompression(List<TextVector> pieces, int rowCount, int textBytes) {
  /** Less text does not repay the training. */
  private static final int LEAST_TEXT_BYTES = 1 << 18;

  /** The fraction of its plain size, offsets included, that a column must shrink to. */
  private static final double WORTHWHILE_RATIO = 0.75;

  private static final int SAMPLE_CHUNKS = 512;
  private static final int CHUNK_BYTES = 256;

  /** Each row's codes, unless the text is better left plain. The column gets what decodes them. */
  Optional<TextArray> compress(ArrowColumn.Builder column) {
    double offsetBytes = 4.0 * rowCount;
    double budget = WORTHWHILE_RATIO * (textBytes + offsetBytes) - offsetBytes;
    if (textBytes < LEAST_TEXT_BYTES || budget < rowCount) {
      return Optional.empty();
    }
    FsstTrainer trainer = new FsstTrainer(sample());
    FsstEncoder encoder = trainer.train();
    double expected = trainer.estimateRatio(encoder) * textBytes;
    if (expected > budget) {
      return Optional.empty();
    }
    Optional<TextArray> codes =
        encode(encoder, (int) Math.min(budget, 1.1 * expected), (int) budget);
    if (codes.isPresent()) {
      String symbols =
          encoder.symbols().stream().map(FsstSymbol::toHex).collect(Collectors.joining(","));
      column
          .property(FieldProperties.SYMBOLS, symbols)
          .property(FieldProperties.TEXT_BYTES, textBytes);
    }
    return codes;
  }

  /** Chunks of the text at even distances. Rows often begin alike, so a chunk begins with one. */
  private TextArray sample() {
    TextBuilder sample = new TextBuilder(0);
    int step = textBytes / SAMPLE_CHUNKS;
    long chunkStart = 0;
    long passed = 0;
    for (TextVector piece : pieces) {
      TextArray entries = piece.entries();
      for (int row = 0; row < piece.size(); row++) {
        int entry = piece.codes()[row];
        int length = piece.isNull(row) ? 0 : entries.length(entry);
        while (length > 0 && chunkStart < passed + length) {
          int from = chunkStart - passed < CHUNK_BYTES ? 0 : (int) (chunkStart - passed);
          int to = (int) Math.min(length, chunkStart + CHUNK_BYTES - passed);
          sample.append(entries.bytes(), entries.start(entry) + from, entries.start(entry) + to);
          sample.endEntry();
          if (chunkStart + CHUNK_BYTES > passed + length) {
            break;
          }
          chunkStart += step;
        }
        passed += length;
      }
    }
    return sample.build();
  }

  private Optional<TextArray> encode(FsstEncoder encoder, int capacity, int budget) {
    FsstCompressor compressor = new FsstCompressor(encoder, rowCount, capacity);
    for (int at = 0; at < pieces.size() && compressor.byteCount() <= budget; at++) {
      compressor.add(pieces.get(at));
    }
    return Optional.of(compressor.finish()).filter(codes -> codes.byteCount() <= budget);
  }
}
