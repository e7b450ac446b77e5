package dev.coppice.storage.core.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.Optional;

/**
 * The texts that are in a set once their trailing blanks are dropped. That is what a CHAR column is
 * asked, as one that format 1 wrote may hold such blanks.
 */
public record PaddedSet(ValueSet trimmed) implements ValueSet {
  @Override
  public boolean containsNull() {
    return trimmed.containsNull();
  }

  @Override
  public Overlap overlap(Range range) {
    if (!(range.low() instanceof String low)) {
      return trimmed.overlap(range);
    } else if (range.isPoint()) {
      return trimmed.overlap(Range.point(Values.withoutPadding(low)));
    }
    // "a " sorts after "a\t", and yet stands for "a".
    int control = (int) low.chars().takeWhile(unit -> unit >= ' ').count();
    String least = Values.withoutPadding(low.substring(0, control));
    return trimmed.overlap(new Range(least, true, range.high(), range.includesHigh()));
  }

  @Override
  public LongSet atScale(int scale) {
    return trimmed.atScale(scale);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The vector itself comes back if nothing is padded.
  public LongSet positionsIn(TextVector dictionary) {
    return dictionary.withoutPadding() == dictionary
        ? trimmed.positionsIn(dictionary)
        : ValueSet.super.positionsIn(dictionary);
  }

  @Override
  public Optional<List<Object>> members(int limit) {
    return Optional.empty();
  }

  @Override
  public boolean contains(Vector values, int row) {
    TextVector text = (TextVector) values;
    return text.isPadded(row)
        ? overlap(Range.point(requireNonNull(text.get(row)))) != Overlap.NONE
        : trimmed.contains(text, row);
  }
}
