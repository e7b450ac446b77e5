package dev.coppice.storage.format.segment;

import dev.coppice.storage.file.VerificationPolicy;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part of a mapped file, which remembers when its checksums last held. */
final class VerifiedPart<T> {
  private record Reading<T>(T value, long at) {}

  private final Supplier<T> reader;
  private volatile @Nullable Reading<T> last;

  /** The reader verifies the part, and throws if it is damaged. */
  VerifiedPart(Supplier<T> reader) {
    this.reader = reader;
  }

  /** Reads it, unless that was done since a moment of {@link VerificationPolicy}. */
  T since(long moment) {
    Reading<T> reading = last;
    return reading != null && reading.at() >= moment ? reading.value() : read(moment);
  }

  private synchronized T read(long moment) {
    Reading<T> reading = last;
    if (reading == null || reading.at() < moment) {
      last = null; // Damage that one statement finds, all others find too.
      long now = VerificationPolicy.now();
      reading = new Reading<>(reader.get(), now);
      last = reading;
    }
    return reading.value();
  }
}
