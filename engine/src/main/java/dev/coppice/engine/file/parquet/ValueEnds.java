package dev.coppice.engine.file.parquet;

import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The least and the greatest of some values, each as a vector of one row. */
record ValueEnds(Vector least, Vector greatest) {
  /** Longer texts would swell the footer. */
  private static final int LONGEST_TEXT = 256;

  /** Of values that are not NULL. Empty if there are none. */
  static Optional<ValueEnds> of(List<Vector> pieces) {
    return pieces.stream()
        .filter(piece -> piece.size() > 0)
        .map(ValueEnds::of)
        .reduce(ValueEnds::and);
  }

  private static ValueEnds of(Vector values) {
    if (values instanceof LongVector numbers) {
      LongBounds bounds = LongBounds.of(numbers, 0, numbers.size());
      return new ValueEnds(
          new LongVector(values.type(), new long[] {bounds.least()}, 1, null),
          new LongVector(values.type(), new long[] {bounds.greatest()}, 1, null));
    } else if (values instanceof DoubleVector doubles) {
      return ofDoubles(doubles.values(), doubles.size());
    }
    int least = 0;
    int greatest = 0;
    for (int row = 1; row < values.size(); row++) {
      if (values.compare(row, values, greatest) > 0) {
        greatest = row;
      } else if (values.compare(row, values, least) < 0) {
        least = row;
      }
    }
    return new ValueEnds(values.take(new int[] {least}, 1), values.take(new int[] {greatest}, 1));
  }

  /** A NaN makes both ends NaN. A zero at an end gets the sign that encloses both zeros. */
  private static ValueEnds ofDoubles(double[] values, int count) {
    double least = values[0];
    double greatest = least;
    for (int row = 1; row < count; row++) {
      least = Math.min(least, values[row]);
      greatest = Math.max(greatest, values[row]);
    }
    return new ValueEnds(
        new DoubleVector(new double[] {least == 0 ? -0.0 : least}, 1, null),
        new DoubleVector(new double[] {greatest + 0.0}, 1, null));
  }

  ValueEnds and(ValueEnds other) {
    return new ValueEnds(
        least.compare(0, other.least, 0) <= 0 ? least : other.least,
        greatest.compare(0, other.greatest, 0) >= 0 ? greatest : other.greatest);
  }

  /** Whether a file should have them. */
  boolean areWritten() {
    return Stream.of(least, greatest)
        .noneMatch(
            end ->
                (end instanceof DoubleVector doubles && Double.isNaN(doubles.values()[0]))
                    || (end instanceof TextVector text
                        && text.entries().length(text.codes()[0]) > LONGEST_TEXT));
  }
}
