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
import java.util.stream.Stream;

/** What the first line of a file is, by how it differs from those below it. */
enum HeaderDetector {
  HEADER,
  ROW,
  UNCLEAR;

  private static final int COMPARED_LINES = 20;
  private static final Pattern NO_VALUE = Pattern.compile("(?i)|null|n/?a|none|nan|\\\\N|-+|\\?");
  private static final Pattern TRUTH = Pattern.compile("(?i)true|false");
  private static final Pattern CODE = Pattern.compile("\\S*[\\d@]\\S*");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern NEEDLESS_QUOTES =
      Pattern.compile("(?:^|[^\\w\"])\"\\w[\\w ]*+(?<! )\"(?!\")");

  private enum Look {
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

  /** One column: its first value, those below, and what most of these look like. */
  private record Stack(String top, Look look, List<String> below, Look usual) {
    boolean isMostly(Predicate<String> test) {
      return 2 * below.stream().filter(test).count() > below.size();
    }

    boolean namesTypedValues() {
      return usual.isTyped()
          && (look == Look.WORD
              || look == Look.CODE
              || (look == Look.DATE && usual == Look.NUMBER));
    }

    boolean namesYear() {
      return YEAR.matcher(top).matches() && !below.isEmpty() && !isMostly(YEAR.asMatchPredicate());
    }

    /** Such as A17 above B22, or a gap where a header would have a name. */
    boolean resemblesRow() {
      return (look == Look.EMPTY && usual.isTyped())
          || top.matches("\\d.*|\\S+@\\S+")
          || (look == Look.CODE && isMostly(value -> formOf(value).equals(formOf(top))));
    }
  }

  /** Judges the line at a place in the sample. */
  static HeaderDetector of(CsvSample sample, int at, int width, CopyOptions options) {
    CsvSample.Line first = sample.lines().get(at);
    List<CsvSample.Line> below = linesBelow(at, sample);
    boolean isUnderlined =
        !below.isEmpty()
            && below.get(0).text().contains("---")
            && NonDataLine.isRule(below.get(0).text());
    if (isUnderlined
        || (first.filled() == width
            && quotesAll(first)
            && below.stream().noneMatch(HeaderDetector::quotesAll))) {
      return HEADER;
    }
    List<Stack> stacks = stacksOf(first, below, width, options);
    List<Stack> typed =
        stacks.stream()
            .filter(stack -> stack.look().isTyped() && !stack.namesTypedValues())
            .toList();
    long naming = stacks.stream().filter(Stack::namesTypedValues).count();
    if (typed.isEmpty()) {
      return ofWords(stacks, naming > 0);
    } else if (typed.stream().allMatch(Stack::namesYear)
        && (typed.size() > 1 || !stacks.get(0).namesYear())) {
      return naming > 0 || stepOf(first) != 0 ? HEADER : UNCLEAR;
    }
    // pandas numbers the columns that have no names.
    boolean isNumbering =
        stepOf(first) == 1
            && first.values().get(0).equals("0")
            && !below.isEmpty()
            && below.stream().noneMatch(line -> stepOf(line) == 1)
            && typed.size() == width
            && (width > 2 || !stacks.stream().allMatch(stack -> stack.usual().isTyped()));
    return isNumbering
            || naming > typed.size()
            || stacks.get(0).namesTypedValues()
            || mayHeadCrossTable(stacks)
        ? UNCLEAR
        : ROW;
  }

  /**
   * Whether a line has words that do not recur, and then numbers in order, as sizes or weeks are.
   */
  private static boolean mayHeadCrossTable(List<Stack> stacks) {
    List<Stack> corner = stacks.stream().takeWhile(stack -> !stack.look().isTyped()).toList();
    List<Stack> heads =
        stacks.stream().skip(corner.size()).filter(stack -> stack.look() == Look.NUMBER).toList();
    if (corner.isEmpty()
        || heads.isEmpty()
        || stacks.stream().anyMatch(stack -> stack.look() == Look.DATE)
        || stacks.get(corner.size()).look() != Look.NUMBER
        || heads.stream().allMatch(stack -> stack.below().isEmpty())
        || corner.stream()
            .anyMatch(stack -> stack.resemblesRow() || stack.below().contains(stack.top()))) {
      return false;
    }
    List<Double> numbers = heads.stream().map(stack -> ColumnSums.sizeOf(stack.top())).toList();
    // A count beside a price is no series.
    boolean isAlike =
        heads.stream().map(stack -> stack.top().matches(".*[.,]\\d\\d")).distinct().count() == 1;
    boolean isSeries =
        numbers.size() > 1
            && isAlike
            && !heads.stream().allMatch(stack -> stack.isMostly(YEAR.asMatchPredicate()))
            && (Comparators.isInStrictOrder(numbers, Comparator.naturalOrder())
                || (Comparators.isInStrictOrder(numbers, Comparator.reverseOrder())
                    && (numbers.size() > 2 || numbers.get(0) < 2 * numbers.get(1))));
    return isSeries || heads.get(0).top().matches("20\\d\\d[01]\\d") || differsInCase(corner);
  }

  /** Whether a line has no number or date, but words, where the rows below have several. */
  static boolean isSecondHeader(CsvSample sample, int at, int width, CopyOptions options) {
    if (at >= sample.lines().size() || NonDataLine.isRule(sample.lines().get(at).text())) {
      return false;
    }
    List<Stack> stacks = stacksOf(sample.lines().get(at), linesBelow(at, sample), width, options);
    long naming = stacks.stream().filter(Stack::namesTypedValues).count();
    long filled = stacks.stream().filter(stack -> stack.look() != Look.EMPTY).count();
    // A row too may have one word such as "unknown", but then beside others.
    return stacks.stream().noneMatch(stack -> stack.look().isTyped())
        && (naming > 1 || (naming == 1 && filled == 1))
        && stacks.stream().filter(stack -> stack.usual().isTyped()).count() > 1;
  }

  private static List<CsvSample.Line> linesBelow(int at, CsvSample sample) {
    return sample.lines().stream().skip(at + 1).limit(COMPARED_LINES).toList();
  }

  private static List<Stack> stacksOf(
      CsvSample.Line first, List<CsvSample.Line> below, int width, CopyOptions options) {
    DateNotation dates = DateNotation.forGuessing(options);
    String nullText = options.text(CopyOption.NULL).orElse("");
    Function<String, Look> looks =
        value -> value.equals(nullText) ? Look.EMPTY : lookOf(value, dates);
    return IntStream.range(0, width)
        .mapToObj(field -> stackOf(first, below, field, looks))
        .toList();
  }

  private static HeaderDetector ofWords(List<Stack> stacks, boolean namesTypedValues) {
    if (namesTypedValues
        || stacks.stream()
            .anyMatch(stack -> stack.look() == Look.WORD && stack.usual() == Look.CODE)) {
      return HEADER;
    } else if (stacks.stream().anyMatch(Stack::resemblesRow)) {
      return ROW;
    }
    return differsInCase(stacks) ? HEADER : UNCLEAR;
  }

  /** Whether they are names all in one case, above no values that are. */
  private static boolean differsInCase(List<Stack> stacks) {
    return Stream.<Predicate<String>>of(HeaderDetector::isLowerCase, HeaderDetector::isUpperCase)
        .filter(
            inCase ->
                stacks.stream()
                    .allMatch(stack -> inCase.test(stack.top()) && stack.top().matches("\\w+")))
        .anyMatch(
            inCase ->
                stacks.stream()
                    .anyMatch(
                        stack ->
                            stack.top().length() > 3 && stack.below().stream().noneMatch(inCase)));
  }

  private static boolean isLowerCase(String text) {
    return text.codePoints().noneMatch(Character::isUpperCase);
  }

  private static boolean isUpperCase(String text) {
    return text.codePoints().noneMatch(Character::isLowerCase);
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

  private static Stack stackOf(
      CsvSample.Line first, List<CsvSample.Line> lines, int field, Function<String, Look> looks) {
    List<String> below = new ArrayList<>();
    Map<Look, Integer> counts = new EnumMap<>(Look.class);
    for (CsvSample.Line line : lines) {
      Look look = looks.apply(line.valueAt(field));
      if (look != Look.EMPTY) {
        below.add(line.valueAt(field));
        counts.merge(look, 1, Integer::sum);
      }
    }
    // Among codes, some may read as numbers.
    int unlikeWords = below.size() - counts.getOrDefault(Look.WORD, 0);
    Look usual =
        counts.entrySet().stream()
            .filter(each -> each.getKey().isTyped() && 2 * each.getValue() >= below.size())
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(!below.isEmpty() && unlikeWords == below.size() ? Look.CODE : Look.WORD);
    return new Stack(first.valueAt(field), looks.apply(first.valueAt(field)), below, usual);
  }

  private static Look lookOf(String value, DateNotation dates) {
    if (NO_VALUE.matcher(value).matches()) {
      return Look.EMPTY;
    } else if (TRUTH.matcher(value).matches()) {
      return Look.TRUTH;
    } else if (NumberNotation.partsOf(value, 0) != null
        || NumberNotation.partsOf(value, 1) != null) {
      return Look.NUMBER;
    } else if (dates.accepting(value, dates.conventions()) != 0) {
      return Look.DATE;
    }
    return CODE.matcher(value).matches() ? Look.CODE : Look.WORD;
  }

  static String formOf(String code) {
    return code.replaceAll("\\d+", "0").replaceAll("\\p{L}", "a");
  }
}
