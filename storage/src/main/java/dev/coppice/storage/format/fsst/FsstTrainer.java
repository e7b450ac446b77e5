package dev.coppice.storage.format.fsst;

import static dev.coppice.storage.format.fsst.FsstEncoder.FIRST_LITERAL;
import static dev.coppice.storage.format.fsst.FsstEncoder.TOKEN_BITS;

import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Finds symbols that suit a column, after the idea of FSST (Boncz, Neumann and Leis, 2020). Each
 * round encodes a sample with the symbols so far. Those, the escaped bytes, and each two neighbours
 * joined then compete for the next table by how much of the sample they cover.
 */
public final class FsstTrainer {
  private static final int ROUNDS = 8;
  private static final int SAMPLE_CHUNKS = 64;
  private static final int CHUNK_BYTES = 256;

  /** What is rarer in a sample is likely to be chance. */
  private static final int LEAST_COUNT = 3;

  /** A byte without a symbol doubles in size, so it counts for more than its length. */
  private static final int SINGLE_BYTE_WEIGHT = 4;

  private final TextArray text;

  /** Seeded, so that the same rows always give the same file. */
  private final SplittableRandom random = new SplittableRandom(0);

  /** The text must not be all empty. */
  public FsstTrainer(TextArray text) {
    this.text = text;
  }

  public FsstEncoder train() {
    FsstEncoder encoder = new FsstEncoder(List.of());
    for (int round = 1; round <= ROUNDS; round++) {
      // The last round joins nothing, so that every symbol kept has been seen in use.
      encoder = new FsstEncoder(bestFirst(count(encoder, sample(), round < ROUNDS)));
    }
    return encoder;
  }

  /** The bytes of codes for each byte of text, on a sample that was not trained on. */
  public double estimateRatio(FsstEncoder encoder) {
    TextArray sample = sample();
    return encoder.encode(sample).byteCount() / (double) sample.byteCount();
  }

  /** Chunks of the text from random places, cut where rows end. */
  private TextArray sample() {
    TextBuilder sample = new TextBuilder(0);
    for (int chunk = 0; chunk < SAMPLE_CHUNKS; chunk++) {
      int from = random.nextInt(text.byteCount());
      int stop = from + Math.min(CHUNK_BYTES, text.byteCount() - from);
      // Rows often begin alike, which only a chunk that begins with its row can show.
      int rowStart = text.start(text.entryAt(from));
      from = from - rowStart < CHUNK_BYTES ? rowStart : from;
      while (from < stop) {
        int to = Math.min(stop, text.end(text.entryAt(from)));
        sample.append(text.bytes(), from, to);
        sample.endEntry();
        from = to;
      }
    }
    return sample.build();
  }

  private static Map<FsstSymbol, Integer> count(
      FsstEncoder encoder, TextArray sample, boolean join) {
    TextArray codes = encoder.encode(sample);
    int[] uses = new int[1 << TOKEN_BITS];
    int[] pairs = new int[codes.byteCount()];
    int pairCount = 0;
    for (int row = 0; row < codes.size(); row++) {
      int previous = -1;
      for (int at = codes.start(row); at < codes.end(row); ) {
        int token = codes.bytes()[at++] & 0xFF;
        if (token == FsstEncoder.ESCAPE) {
          token = FIRST_LITERAL + (codes.bytes()[at++] & 0xFF);
        }
        uses[token]++;
        if (join && previous >= 0) {
          pairs[pairCount++] = previous << TOKEN_BITS | token;
        }
        previous = token;
      }
    }

    Map<FsstSymbol, Integer> counts = new HashMap<>();
    for (int token = 0; token < uses.length; token++) {
      if (uses[token] > 0) {
        counts.merge(symbolOf(token, encoder), uses[token], Integer::sum);
      }
    }
    Arrays.sort(pairs, 0, pairCount);
    for (int first = 0, next = 0; first < pairCount; first = next) {
      while (next < pairCount && pairs[next] == pairs[first]) {
        next++;
      }
      FsstSymbol left = symbolOf(pairs[first] >>> TOKEN_BITS, encoder);
      if (next - first >= LEAST_COUNT && left.length() < FsstSymbol.MAX_LENGTH) {
        FsstSymbol right = symbolOf(pairs[first] & ((1 << TOKEN_BITS) - 1), encoder);
        counts.merge(left.followedBy(right), next - first, Integer::sum);
      }
    }
    return counts;
  }

  private static FsstSymbol symbolOf(int token, FsstEncoder encoder) {
    return token < FIRST_LITERAL
        ? encoder.symbols().get(token)
        : new FsstSymbol(token - FIRST_LITERAL, 1);
  }

  private static List<FsstSymbol> bestFirst(Map<FsstSymbol, Integer> counts) {
    record Candidate(FsstSymbol symbol, int gain) {}
    return counts.entrySet().stream()
        .map(entry -> new Candidate(entry.getKey(), entry.getValue() * weight(entry.getKey())))
        .sorted(
            Comparator.comparingInt((Candidate candidate) -> -candidate.gain())
                .thenComparingLong(candidate -> candidate.symbol().word())
                .thenComparingInt(candidate -> candidate.symbol().length()))
        .map(Candidate::symbol)
        .toList();
  }

  private static int weight(FsstSymbol symbol) {
    return symbol.length() == 1 ? SINGLE_BYTE_WEIGHT : symbol.length();
  }
}
