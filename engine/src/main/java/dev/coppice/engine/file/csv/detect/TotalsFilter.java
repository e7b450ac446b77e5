package dev.coppice.engine.file.csv.detect;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps lines of totals from being read as rows. The first row, the last few and those with a label
 * are looked at as the file is read, and only if one of those is suspect is the file read again and
 * added up.
 */
public final class TotalsFilter {
  private static final int LAST_ROWS = 8;

  /** Some rows, of which those that are refused anyway do not count. */
  private record Part(ChunkRecords records, int end, Set<Integer> refused)
      implements Iterable<List<String>> {
    boolean refuses(String text) {
      return refused.stream().map(records::textOf).anyMatch(text::equals);
    }

    /** From the last row to the first. */
    @Override
    public Iterator<List<String>> iterator() {
      return IntStream.iterate(end - 1, row -> row >= 0, row -> row - 1)
          .filter(row -> !refused.contains(row))
          .mapToObj(records::valuesOf)
          .iterator();
    }
  }

  private final CsvSniffer sniffer;
  private final boolean isWatching;
  private final Set<String> skipped = new HashSet<>();

  /** The last part that had rows, and the one before it. */
  private List<Part> latest = List.of();

  private boolean isSuspect;

  public TotalsFilter(CsvSniffer sniffer) {
    this.sniffer = sniffer;
    CopyOptions options = sniffer.options();
    String choice = options.text(CopyOption.TOTALS).orElse("").toUpperCase(Locale.ROOT);
    isWatching = options.text(CopyOption.TOTALS).isEmpty();
    if (choice.equals("SKIP")) {
      search(true).forEach(found -> skipped.add(found.text()));
    } else if (!isWatching && !choice.equals("KEEP")) {
      throw options.invalid(CopyOption.TOTALS, "SKIP or KEEP");
    }
  }

  private List<TotalsSearch.Found> search(boolean trustsLabels) {
    try (Chunker source = sniffer.open(Set.of()).rows()) {
      return TotalsSearch.in(source, trustsLabels);
    }
  }

  /** The lines that the options ask to skip. */
  public Set<String> skipped() {
    return skipped;
  }

  /** Takes the file's chunks in order. */
  public void watch(ChunkRecords records, Set<Integer> refused) {
    if (records.size() > refused.size()) {
      isSuspect |=
          latest.isEmpty()
              && !refused.contains(0)
              && TotalsLabel.of(records.valuesOf(0), List.of()) != TotalsLabel.NONE;
      List<Part> before = latest.stream().limit(1).toList();
      IntConsumer readUpTo =
          end ->
              latest =
                  Stream.concat(Stream.of(new Part(records, end, refused)), before.stream())
                      .toList();
      for (int row : records.labelled().toArray()) {
        if (isWatching && !isSuspect && !refused.contains(row)) {
          readUpTo.accept(row + 1);
          isSuspect = endsWithSubtotal();
        }
      }
      readUpTo.accept(records.size());
    }
  }

  /** Once all is read, throws if there is a line of totals. */
  public void finish() {
    if (!isWatching || latest.isEmpty() || !(isSuspect || endsWithLabel() || endsLarge())) {
      return;
    }
    for (TotalsSearch.Found found : search(false)) {
      if (latest.stream().noneMatch(part -> part.refuses(found.text()))) {
        throw new CoppiceException(
            ErrorCode.BAD_INPUT_FILE,
            "%s, line %s: %s looks like a line of totals; give TOTALS SKIP to leave such lines out, or TOTALS KEEP if they are rows"
                .formatted(sniffer.file(), found.line(), Utf8.of(found.text()).quoted()));
      }
    }
  }

  private Iterable<List<String>> backwards() {
    return Iterables.concat(latest);
  }

  /** The first subtotal of a file adds up all the rows above it. */
  private boolean endsWithSubtotal() {
    List<List<String>> last = Lists.newArrayList(Iterables.limit(backwards(), 2));
    TotalsLabel label =
        last.size() < 2 ? TotalsLabel.NONE : TotalsLabel.of(last.get(0), last.get(1));
    return label == TotalsLabel.ALONE || (label != TotalsLabel.NONE && hasLarge(last.get(0), 0));
  }

  private boolean endsWithLabel() {
    List<List<String>> last = Lists.newArrayList(Iterables.limit(backwards(), LAST_ROWS + 1));
    // Beside its subtotals, a grand total is not large.
    if (TotalsLabel.isLacking(last.get(0))
        && Iterables.any(last, row -> ColumnSums.isWord(row.get(0)))) {
      return true;
    }
    for (int at = 0; at + 1 < last.size(); at++) {
      TotalsLabel label = TotalsLabel.of(last.get(at), last.get(at + 1));
      if (label.compareTo(TotalsLabel.BLANK) > 0
          || (label != TotalsLabel.NONE && hasLarge(last.get(at), at))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasLarge(List<String> row, int fromEnd) {
    return IntStream.range(0, row.size())
        .anyMatch(
            field ->
                ColumnSums.sizeOf(row.get(field)) > 0
                    && isLarge(row, field, fromEnd, number -> number));
  }

  /** Without a label, only a row all of whose numbers are large is worth a second reading. */
  private boolean endsLarge() {
    List<String> last = backwards().iterator().next();
    int[] numbers =
        IntStream.range(0, last.size())
            .filter(field -> ColumnSums.isNumber(last.get(field)))
            .toArray();
    return IntStream.of(numbers).anyMatch(field -> ColumnSums.sizeOf(last.get(field)) > 0)
        && IntStream.of(numbers).allMatch(field -> isLarge(last, field, 0, Math::abs));
  }

  /**
   * Whether a number is about as large as those above it together, as a total is and few others
   * are.
   *
   * @param addend what each of those adds
   */
  private boolean isLarge(List<String> row, int field, int fromEnd, DoubleUnaryOperator addend) {
    for (int convention = 0; convention < 2; convention++) {
      double most = 2 * Math.abs(ColumnSums.numberIn(row.get(field), convention));
      double sum = 0;
      Iterator<List<String>> above = Iterables.skip(backwards(), fromEnd + 1).iterator();
      while (above.hasNext() && Math.abs(sum) <= most) {
        double number = ColumnSums.numberIn(above.next().get(field), convention);
        sum += Double.isNaN(number) ? 0 : addend.applyAsDouble(number);
      }
      if (Math.abs(sum) <= most) {
        return true;
      }
    }
    return false;
  }
}
