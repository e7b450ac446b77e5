package dev.coppice.engine.file.csv.detect;

import com.google.common.collect.Comparators;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.csv.read.NonDataLine;
import dev.coppice.engine.file.csv.value.DateNotation;
import dev.coppice.engine.file.csv.value.NumberNotation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a header from a row, by how the line differs from those below it. */
record HeaderSniffer(CsvSample sample, int width, CopyOptions options) {
  enum FirstLine {
    HEADER,
    ROW,
    UNCLEAR
  }

  private static final int COMPARED_LINES = 20;
  private static final Pattern NO_VALUE = Pattern.compile("(?i)|null|n/?a|none|nan|\\\\N|-+|\\?");

  private static final Pattern CODE = Pattern.compile("\\S*[\\d@]\\S*");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern NEEDLESS_QUOTES =
      Pattern.compile("(?:^|[^\\w\"])\"\\w[\\w ]*+(?<! )\"(?!\")");

  private enum ValueKind {
    EMPTY,
    WORD,
    CODE,
    NUMBER,
    DATE,
    TRUTH;

    boolean isTyped() {
      return compareTo(NUMBER) >= 0;
    }
  }

  /** One column: its first value, those below, and the kind that most of these are. */
  private record SampleColumn(String top, ValueKind kind, List<String> below, ValueKind usual) {
    boolean isMostly(Predicate<String> test) {
      return 2 * below.stream().filter(test).count() > below.size();
    }

    boolean namesTypedValues() {
      return usual.isTyped()
          && (kind == ValueKind.WORD
              || kind == ValueKind.CODE
              || (kind == ValueKind.DATE && usual == ValueKind.NUMBER));
    }

    /** Whether the top number is of the size of those below, of which there are several. */
    boolean hasUsualSize() {
      double size = ColumnSums.sizeOf(top);
      return below.size() > 1
          && below.stream().anyMatch(value -> ColumnSums.sizeOf(value) <= 3 * size)
          && below.stream().anyMatch(value -> size <= 3 * ColumnSums.sizeOf(value));
    }

    boolean namesYear() {
      return YEAR.matcher(top).matches() && !below.isEmpty() && !isMostly(YEAR.asMatchPredicate());
    }

    /** Such as A17 above B22, or a gap where a header would have a name. */
    boolean resemblesRow() {
      return (kind == ValueKind.EMPTY && usual.isTyped())
          || top.matches("\\d.*|\\S+@\\S+")
          || (kind == ValueKind.CODE && isMostly(value -> formOf(value).equals(formOf(top))));
    }
  }

  /** Judges the line at a place in the sample. */
  FirstLine judge(int at) {
    CsvSample.Line first = sample.lines().get(at);
    List<CsvSample.Line> below = linesBelow(at);
    boolean isUnderlined =
        !below.isEmpty()
            && below.get(0).text().contains("---")
            && NonDataLine.isRule(below.get(0).text());
    if (isUnderlined
        || (first.filled() == width
            && quotesAll(first)
            && below.stream().noneMatch(HeaderSniffer::quotesAll))) {
      return FirstLine.HEADER;
    }
    List<SampleColumn> columns = columnsAt(at);
    List<SampleColumn> typed =
        columns.stream().filter(each -> each.kind().isTyped() && !each.namesTypedValues()).toList();
    long naming = columns.stream().filter(SampleColumn::namesTypedValues).count();
    if (typed.isEmpty()) {
      return ofWords(columns, naming > 0);
    } else if (typed.stream().allMatch(SampleColumn::namesYear)
        && (typed.size() > 1 || !columns.get(0).namesYear())) {
      return naming > 0 || stepOf(first) != 0 ? FirstLine.HEADER : FirstLine.UNCLEAR;
    }
    // pandas numbers the columns that have no names.
    boolean isNumbering =
        stepOf(first) == 1
            && first.values().get(0).equals("0")
            && !below.isEmpty()
            && below.stream().noneMatch(line -> stepOf(line) == 1)
            && typed.size() == width
            && (width > 2 || !columns.stream().allMatch(each -> each.usual().isTyped()));
    return isNumbering
            || naming > typed.size()
            || columns.get(0).namesTypedValues()
            || mayHeadCrossTable(columns)
        ? FirstLine.UNCLEAR
        : FirstLine.ROW;
  }

  /** Whether a line has words that do not recur, then numbers in order, such as sizes or weeks. */
  private static boolean mayHeadCrossTable(List<SampleColumn> columns) {
    List<SampleColumn> corner = columns.stream().takeWhile(each -> !each.kind().isTyped()).toList();
    List<SampleColumn> heads =
        columns.stream()
            .skip(corner.size())
            .filter(each -> each.kind() == ValueKind.NUMBER)
            .toList();
    if (corner.isEmpty()
        || heads.isEmpty()
        || columns.stream().anyMatch(each -> each.kind() == ValueKind.DATE)
        || columns.get(corner.size()).kind() != ValueKind.NUMBER
        || heads.stream().allMatch(each -> each.below().isEmpty())
        || corner.stream()
            .anyMatch(each -> each.resemblesRow() || each.below().contains(each.top()))) {
      return false;
    }
    List<Double> numbers = heads.stream().map(each -> ColumnSums.sizeOf(each.top())).toList();
    // A count beside a price is no series.
    boolean isAlike =
        heads.stream().map(each -> each.top().matches(".*[.,]\\d\\d")).distinct().count() == 1;
    boolean isSeries =
        numbers.size() > 1
            && isAlike
            && (isRegular(numbers) || !heads.stream().allMatch(SampleColumn::hasUsualSize))
            && !heads.stream().allMatch(each -> each.isMostly(YEAR.asMatchPredicate()))
            && (Comparators.isInStrictOrder(numbers, Comparator.naturalOrder())
                || (Comparators.isInStrictOrder(numbers, Comparator.reverseOrder())
                    && (numbers.size() > 2 || numbers.get(0) < 2 * numbers.get(1))));
    return isSeries || heads.get(0).top().matches("20\\d\\d[01]\\d") || differsInCase(corner);
  }

  /** Whether numbers are round, close together or evenly spaced, which chance seldom makes them. */
  private static boolean isRegular(List<Double> numbers) {
    List<Double> steps =
        IntStream.range(1, numbers.size())
            .mapToObj(at -> Math.abs(numbers.get(at) - numbers.get(at - 1)))
            .toList();
    return IntStream.of(5, 6, 8).anyMatch(unit -> numbers.stream().allMatch(n -> n % unit == 0))
        || steps.stream().allMatch(step -> step <= 2)
        || steps.stream().distinct().count() < steps.size();
  }

  /** Whether a line has no number or date, but words, where the rows below have several. */
  boolean isSecondHeader(int at) {
    if (at >= sample.lines().size() || NonDataLine.isRule(sample.lines().get(at).text())) {
      return false;
    }
    List<SampleColumn> columns = columnsAt(at);
    long naming = columns.stream().filter(SampleColumn::namesTypedValues).count();
    long filled = columns.stream().filter(each -> each.kind() != ValueKind.EMPTY).count();
    // A row too may have one word such as "unknown", but then beside others.
    return columns.stream().noneMatch(each -> each.kind().isTyped())
        && (naming > 1 || (naming == 1 && filled == 1))
        && columns.stream().filter(each -> each.usual().isTyped()).count() > 1;
  }

  private List<CsvSample.Line> linesBelow(int at) {
    return sample.lines().stream().skip(at + 1).limit(COMPARED_LINES).toList();
  }

  private List<SampleColumn> columnsAt(int at) {
    DateNotation dates = DateNotation.forGuessing(options);
    String nullText = options.text(CopyOption.NULL).orElse("");
    Function<String, ValueKind> kinds =
        value -> value.equals(nullText) ? ValueKind.EMPTY : kindOf(value, dates);
    return IntStream.range(0, width).mapToObj(field -> columnOf(at, field, kinds)).toList();
  }

  private static FirstLine ofWords(List<SampleColumn> columns, boolean namesTypedValues) {
    if (namesTypedValues
        || columns.stream()
            .anyMatch(each -> each.kind() == ValueKind.WORD && each.usual() == ValueKind.CODE)) {
      return FirstLine.HEADER;
    } else if (columns.stream().anyMatch(SampleColumn::resemblesRow)) {
      return FirstLine.ROW;
    }
    return differsInCase(columns) ? FirstLine.HEADER : FirstLine.UNCLEAR;
  }

  /** Whether they are names all in one case, above no values that are. */
  private static boolean differsInCase(List<SampleColumn> columns) {
    return differsInCase(columns, text -> text.codePoints().noneMatch(Character::isUpperCase))
        || differsInCase(columns, text -> text.codePoints().noneMatch(Character::isLowerCase));
  }

  private static boolean differsInCase(List<SampleColumn> columns, Predicate<String> inCase) {
    return columns.stream().allMatch(each -> inCase.test(each.top()) && each.top().matches("\\w+"))
        && columns.stream()
            .anyMatch(each -> each.top().length() > 3 && each.below().stream().noneMatch(inCase));
  }

  /** Databases quote every name, and of the values only those that need it. */
  private static boolean quotesAll(CsvSample.Line line) {
    return line.isAllQuoted() && NEEDLESS_QUOTES.matcher(line.text()).find();
  }

  /** The step by which a line's whole numbers rise or fall, or 0 if they have none. */
  private static long stepOf(CsvSample.Line line) {
    long[] numbers =
        line.values().stream()
            .filter(value -> value.matches("\\d{1,9}"))
            .mapToLong(Long::parseLong)
            .toArray();
    long[] steps =
        IntStream.range(1, numbers.length)
            .mapToLong(at -> numbers[at] - numbers[at - 1])
            .distinct()
            .toArray();
    return steps.length == 1 && Math.abs(steps[0]) <= 10 ? steps[0] : 0;
  }

  private SampleColumn columnOf(int at, int field, Function<String, ValueKind> kinds) {
    List<String> below = new ArrayList<>();
    Map<ValueKind, Integer> counts = new EnumMap<>(ValueKind.class);
    for (CsvSample.Line line : linesBelow(at)) {
      ValueKind kind = kinds.apply(line.valueAt(field));
      if (kind != ValueKind.EMPTY) {
        below.add(line.valueAt(field));
        counts.merge(kind, 1, Integer::sum);
      }
    }
    // Among codes, some may read as numbers.
    int unlikeWords = below.size() - counts.getOrDefault(ValueKind.WORD, 0);
    ValueKind usual =
        counts.entrySet().stream()
            .filter(each -> each.getKey().isTyped() && 2 * each.getValue() >= below.size())
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(
                !below.isEmpty() && unlikeWords == below.size() ? ValueKind.CODE : ValueKind.WORD);
    String top = sample.lines().get(at).valueAt(field);
    return new SampleColumn(top, kinds.apply(top), below, usual);
  }

  private static ValueKind kindOf(String value, DateNotation dates) {
    if (NO_VALUE.matcher(value).matches()) {
      return ValueKind.EMPTY;
    } else if (TypeSniffer.TRUTH.matcher(value).matches()) {
      return ValueKind.TRUTH;
    } else if (NumberNotation.partsOf(value, 0) != null
        || NumberNotation.partsOf(value, 1) != null) {
      return ValueKind.NUMBER;
    } else if (dates.reads(value)) {
      return ValueKind.DATE;
    }
    return CODE.matcher(value).matches() ? ValueKind.CODE : ValueKind.WORD;
  }

  static String formOf(String code) {
    return code.replaceAll("\\d+", "0").replaceAll("\\p{L}", "a");
  }
}
