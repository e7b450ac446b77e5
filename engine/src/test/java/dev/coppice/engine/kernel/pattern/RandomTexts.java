package dev.coppice.engine.kernel.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.CompressedText;
import dev.coppice.storage.core.vector.SymbolTable;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Texts of few letters, and vectors of them in each form. */
record RandomTexts(Random random, String letters) {
  String draw(int most) {
    int[] all = letters.codePoints().toArray();
    return random
        .ints(random.nextInt(most + 1), 0, all.length)
        .mapToObj(at -> Character.toString(all[at]))
        .collect(Collectors.joining());
  }

  List<String> draw(int count, int most) {
    return Stream.generate(() -> draw(most)).limit(count).toList();
  }

  static TextVector plain(List<String> texts) {
    return TextVector.plain(DataType.TEXT, TextArray.of(texts.toArray(String[]::new)), null);
  }

  /** With symbols cut from the texts at any byte, so that they split characters and leave gaps. */
  TextVector compressed(List<String> texts) {
    byte[] all = (String.join("", texts) + "........").getBytes(UTF_8);
    byte[][] symbols = new byte[random.nextInt(1, 60)][];
    long[] words = new long[symbols.length];
    int[] lengths = new int[symbols.length];
    for (int code = 0; code < symbols.length; code++) {
      int from = random.nextInt(all.length - 7);
      lengths[code] = 1 + random.nextInt(random.nextBoolean() ? 3 : 8);
      symbols[code] = Arrays.copyOfRange(all, from, from + lengths[code]);
      for (int at = 0; at < lengths[code]; at++) {
        words[code] |= (all[from + at] & 0xFFL) << (8 * at);
      }
    }
    TextBuilder codes = new TextBuilder(texts.size());
    texts.forEach(text -> encode(text.getBytes(UTF_8), symbols, codes));
    // A wrong guess of the size must do no harm.
    SymbolTable table = new SymbolTable(words, lengths, random.nextDouble(0.1, 9));
    return new TextVector(
        DataType.TEXT,
        new CompressedText(codes.build(), table),
        TextVector.inOrder(texts.size()),
        texts.size(),
        null);
  }

  private static void encode(byte[] text, byte[][] symbols, TextBuilder codes) {
    for (int at = 0; at < text.length; ) {
      int code = 0;
      while (code < symbols.length && !liesAt(symbols[code], text, at)) {
        code++;
      }
      boolean found = code < symbols.length;
      codes.append(
          new byte[] {(byte) (found ? code : SymbolTable.ESCAPE), text[at]}, 0, found ? 1 : 2);
      at += found ? symbols[code].length : 1;
    }
    codes.endEntry();
  }

  private static boolean liesAt(byte[] symbol, byte[] text, int at) {
    return Arrays.equals(
        symbol, 0, symbol.length, text, at, Math.min(text.length, at + symbol.length));
  }
}
