package dev.coppice.engine.file.csv;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import java.util.Set;

/**
 * How one column's values are read, for all that is known.
 *
 * @param conventions those that are still open
 * @param isFinal whether the file has nothing more to show
 * @param hasPlainValues whether the column has such as 950 too
 */
record Verdict(Spelling spelling, int conventions, boolean isFinal, boolean hasPlainValues) {
  /** Whether the rest of the file must be looked at before this text can be read. */
  boolean needsMore(String text) {
    int accepting = spelling.accepting(text, conventions);
    return !isFinal
        && accepting != 0
        && (accepting != conventions || spelling.meanings(text, conventions).size() > 1);
  }

  /** The text as a cast takes it. It throws unless there is just one thing that it can mean. */
  String canonical(String text, DataType type) {
    Set<String> meanings = spelling.meanings(text, conventions);
    // Whoever writes 950 without places writes no zeros at the end of a fraction, as in 1.200.
    boolean isUnusual = hasPlainValues && type.isNumber() && text.endsWith("0");
    if (meanings.size() > 1 && !isUnusual) {
      Set<String> usual = spelling.meanings(text, conventions & spelling.usualFor(text, type));
      meanings = usual.isEmpty() ? meanings : usual;
    }
    if (meanings.isEmpty()) {
      throw spelling.misfit(text, conventions);
    } else if (meanings.size() > 1) {
      throw new CoppiceException(ErrorCode.AMBIGUOUS_VALUE, spelling.ambiguity(text));
    }
    return meanings.iterator().next();
  }
}
