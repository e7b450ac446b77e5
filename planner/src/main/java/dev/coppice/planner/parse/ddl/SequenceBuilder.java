package dev.coppice.planner.parse.ddl;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.parse.grammar.CoppiceParser.SequenceOptionContext;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.SequenceOptions;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/** Reads the options of a sequence, and gives those that are left out Oracle's defaults. */
final class SequenceBuilder {
  private static final int DEFAULT_CACHE = 20;
  private static final BigInteger LEAST = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger GREATEST = BigInteger.valueOf(Long.MAX_VALUE);

  private final Map<String, SequenceOptionContext> given = new HashMap<>();

  /** Processes that each cached values would not draw them in order. */
  private final boolean isOrdered;

  private SequenceBuilder(List<SequenceOptionContext> options) {
    isOrdered = options.stream().anyMatch(option -> Tokens.words(option).equals("ORDER"));
    for (SequenceOptionContext option : options) {
      if (option.word != null && given.put(Tokens.word(option.word), option) != null) {
        throw SyntaxErrors.error(
            option.word, ErrorCode.SYNTAX, Tokens.word(option.word) + " is given twice");
      }
    }
  }

  /** The token is where an error is reported. */
  static SequenceOptions read(List<SequenceOptionContext> options, Token place) {
    return new SequenceBuilder(options).build(place);
  }

  private SequenceOptions build(Token place) {
    long increment = exact("INCREMENT", 1);
    // Dumps spell out Oracle's limits of 28 digits, which stand for "no limit".
    long min =
        number("MINVALUE", increment > 0 ? 1 : Long.MIN_VALUE).max(LEAST).min(GREATEST).longValue();
    long max =
        number("MAXVALUE", increment > 0 ? Long.MAX_VALUE : -1)
            .max(LEAST)
            .min(GREATEST)
            .longValue();
    long start = exact("START", increment > 0 ? min : max);
    long cache = given.containsKey("NOCACHE") ? 1 : exact("CACHE", DEFAULT_CACHE);
    if (increment == 0) {
      throw invalid(place, "INCREMENT BY cannot be 0");
    } else if (min >= max) {
      throw invalid(place, "MINVALUE %s must be less than MAXVALUE %s".formatted(min, max));
    } else if (start < min || start > max) {
      throw invalid(
          place,
          "START WITH %s must lie between MINVALUE %s and MAXVALUE %s".formatted(start, min, max));
    } else if (cache < 1) {
      throw invalid(place, "CACHE %s must be at least 1".formatted(cache));
    }
    return new SequenceOptions(
        start,
        increment,
        min,
        max,
        given.containsKey("CYCLE"),
        isOrdered ? 1 : (int) Math.min(cache, Integer.MAX_VALUE));
  }

  private BigInteger number(String word, long otherwise) {
    SequenceOptionContext option = given.get(word);
    return option == null
        ? BigInteger.valueOf(otherwise)
        : new BigInteger((option.minus == null ? "" : "-") + option.INTEGER().getText());
  }

  private long exact(String word, long otherwise) {
    BigInteger number = number(word, otherwise);
    if (number.bitLength() >= Long.SIZE) {
      throw invalid(
          requireNonNull(given.get(word)).word,
          "%s %s is out of range; the values of a sequence are BIGINT".formatted(word, number));
    }
    return number.longValue();
  }

  private static CoppiceException invalid(Token place, String message) {
    return SyntaxErrors.error(place, ErrorCode.INVALID_DEFINITION, message);
  }
}
