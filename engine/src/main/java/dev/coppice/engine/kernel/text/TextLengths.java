package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.vector.CompressedText;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;

/** The lengths of all rows, for which compressed text is not decoded. */
public final class TextLengths {
  private TextLengths() {}

  public static long[] inCharacters(TextVector given) {
    TextVector text = given.compacted();
    CompressedText compressed = text.compressed();
    if (compressed != null) {
      return text.byRow(differences(compressed.characterOffsets()));
    }
    TextArray entries = text.entries();
    if (entries.isAscii()) {
      return inBytes(text);
    }
    long[] lengths = new long[entries.size()];
    for (int entry = 0; entry < lengths.length; entry++) {
      lengths[entry] = CodePoints.count(entries.bytes(), entries.start(entry), entries.end(entry));
    }
    return text.byRow(lengths);
  }

  public static long[] inBytes(TextVector text) {
    CompressedText compressed = text.compressed();
    if (compressed != null) {
      return text.byRow(differences(compressed.byteOffsets()));
    }
    TextArray entries = text.entries();
    int[] codes = text.codes();
    long[] lengths = new long[text.size()];
    for (int row = 0; row < lengths.length; row++) {
      lengths[row] = entries.length(codes[row]);
    }
    return lengths;
  }

  private static long[] differences(int[] offsets) {
    long[] lengths = new long[offsets.length - 1];
    for (int entry = 0; entry < lengths.length; entry++) {
      lengths[entry] = (long) offsets[entry + 1] - offsets[entry];
    }
    return lengths;
  }
}
