package dev.coppice.engine.file.csv.value;

import dev.coppice.engine.file.ColumnAssignment;
import dev.coppice.engine.file.csv.read.TotalsWords;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.Set;

/**
 * The conventions by which one column is read, given what the file has shown so far.
 *
 * @param conventions those that are still open
 * @param isFinal whether the file has nothing more to show
 * @param impliesPoint whether the format makes 1.234 a fraction
 * @param hasPlainValues whether the column also has numbers without a separator, such as 950
 */
public record NotationChoice(
    Notation notation,
    int conventions,
    boolean isFinal,
    boolean impliesPoint,
    boolean hasPlainValues) {
  /** Whether the rest of the file must be looked at before this text can be read. */
  public boolean needsMore(String text) {
    int accepting = notation.accepting(text, conventions);
    return !isFinal
        && accepting != 0
        && (accepting != conventions || notation.meanings(text, conventions).size() > 1);
  }

  /** The text as a cast takes it. It throws unless there is just one thing that it can mean. */
  public String canonical(String text, DataType type) {
    Set<String> meanings = notation.meanings(text, conventions);
    if (meanings.size() > 1 && impliesPoint && mayBeFraction(text, type)) {
      meanings = notation.meanings(text, NumberNotation.POINT);
    }
    if (meanings.isEmpty() && TotalsWords.occurIn(text)) {
      throw new CoppiceException(
          notation.misfit(text, conventions).code(),
          "%s is no %s; if it marks a line of totals, give TOTALS SKIP"
              .formatted(Utf8.of(text).quoted(), type.isNumber() ? "number" : "date"));
    } else if (meanings.isEmpty()) {
      throw notation.misfit(text, conventions);
    } else if (meanings.size() > 1) {
      throw new CoppiceException(ErrorCode.AMBIGUOUS_VALUE, notation.ambiguity(text));
    }
    return meanings.iterator().next();
  }

  /** Whoever writes 950 without places writes no zeros at the end of a fraction, as in 1.200. */
  private boolean mayBeFraction(String text, DataType type) {
    return type.isNumber()
        && !ColumnAssignment.isWhole(type)
        && !text.contains(",")
        && !(hasPlainValues && text.endsWith("0"));
  }
}
