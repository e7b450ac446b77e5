package dev.coppice.engine.file.csv.value;

import dev.coppice.engine.file.CopyOptions;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How numbers or dates are written in a file. A notation has a few conventions, such as day first
 * and month first, and 03/04/2024 means something else under each. Conventions are numbered from 0,
 * and a set of them is a bit mask.
 */
public sealed interface Notation permits NumberNotation, DateNotation {
  /** Those that the options leave open. */
  int conventions();

  /** Whether a cast reads the text, and every one of these conventions reads it the same. */
  boolean isPlain(byte[] bytes, int from, int to, int conventions);

  /** The text as a cast takes it, or null if it means nothing under this convention. */
  @Nullable String canonical(String text, int convention);

  /** Why a text that has several meanings is refused. */
  String ambiguity(String text);

  /** Why a text is refused that has none under these conventions. */
  CoppiceException misfit(String text, int conventions);

  /** What the text may mean under some conventions. */
  default Set<String> meanings(String text, int conventions) {
    Set<String> meanings = new HashSet<>();
    for (int rest = conventions; rest != 0; rest &= rest - 1) {
      String meaning = canonical(text, Integer.numberOfTrailingZeros(rest));
      if (meaning != null) {
        meanings.add(meaning);
      }
    }
    return meanings;
  }

  /** Those of some conventions under which it means anything. */
  default int accepting(String text, int conventions) {
    int accepting = 0;
    for (int rest = conventions; rest != 0; rest &= rest - 1) {
      accepting |=
          canonical(text, Integer.numberOfTrailingZeros(rest)) == null
              ? 0
              : Integer.lowestOneBit(rest);
    }
    return accepting;
  }

  /** Whether the text means anything under a convention that the options leave open. */
  default boolean reads(String text) {
    return accepting(text, conventions()) != 0;
  }

  /** Null for the types that have just one. */
  static @Nullable Notation of(DataType type, CopyOptions options) {
    return type.isNumber()
        ? new NumberNotation(options)
        : type.isDatetime() ? new DateNotation(options, type) : null;
  }
}
