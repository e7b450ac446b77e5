package dev.coppice.tests.corpus;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One statement or query of a sqllogictest file.
 *
 * @param header such as {@code statement ok} or {@code query IRT rowsort}, word by word
 * @param expected a query's values, one a line, or a line with their number and hash
 */
record Entry(int line, List<String> header, String sql, List<String> expected) {
  /** The entries of a file, but for those that it keeps for particular other engines. */
  static List<Entry> parse(List<String> lines) {
    List<Entry> entries = new ArrayList<>();
    for (int start = 0, end = 0; start < lines.size(); start = ++end) {
      while (end < lines.size() && !lines.get(end).isBlank()) {
        end++;
      }
      List<String> block =
          lines.subList(start, end).stream()
              .dropWhile(line -> line.matches("(#|skipif|hash-threshold).*"))
              .toList();
      if (block.isEmpty() || block.get(0).startsWith("onlyif")) {
        continue;
      }
      if (block.get(0).startsWith("halt")) {
        break;
      }
      int dashes = block.contains("----") ? block.indexOf("----") : block.size();
      entries.add(
          new Entry(
              end - block.size() + 1,
              List.of(block.get(0).split(" +")),
              String.join("\n", block.subList(1, dashes)),
              block.stream().skip(dashes + 1L).toList()));
    }
    return entries;
  }

  boolean isQuery() {
    return header.get(0).equals("query");
  }

  boolean isOrdered() {
    return header.size() < 3 || header.get(2).equals("nosort");
  }

  /** Whether a reply is the one that the file has. */
  boolean accepts(Reply reply) {
    if (!isQuery()) {
      return reply.failed() == header.get(1).equals("error");
    }
    if (reply.failed() || reply.rows().stream().anyMatch(row -> row.size() != types().length())) {
      return false;
    }
    List<String> values = valuesOf(reply);
    return expected.equals(values) || expected.equals(List.of(summaryOf(values)));
  }

  private String types() {
    return header.get(1);
  }

  private List<String> valuesOf(Reply reply) {
    Stream<String[]> rows =
        reply.rows().stream()
            .map(
                row ->
                    IntStream.range(0, row.size())
                        .mapToObj(column -> text(row.get(column), types().charAt(column)))
                        .toArray(String[]::new));
    if (isOrdered()) {
      return rows.flatMap(Stream::of).toList();
    }
    return header.get(2).equals("rowsort")
        ? rows.sorted(Arrays::compare).flatMap(Stream::of).toList()
        : rows.flatMap(Stream::of).sorted().toList();
  }

  /**
   * The format shows an I column without its fraction, a word in it as 0, and an R column with
   * three places.
   */
  private static String text(Object value, char type) {
    if (value instanceof BigDecimal number && type != 'T') {
      return (type == 'I'
              ? number.setScale(0, RoundingMode.DOWN)
              : number.setScale(3, RoundingMode.HALF_UP))
          .toPlainString();
    }
    if (value instanceof String word && type == 'I' && word.matches("[a-zA-Z]*")) {
      return "0";
    }
    return value == null ? "NULL" : value.equals("") ? "(empty)" : value.toString();
  }

  private static String summaryOf(List<String> values) {
    try {
      MessageDigest md5 = MessageDigest.getInstance("MD5");
      values.forEach(value -> md5.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
      return values.size() + " values hashing to " + HexFormat.of().formatHex(md5.digest());
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
