package dev.coppice.engine.file.typed;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.ColumnAssignment;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.Instants;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of one column from a file's type to that of a target. It belongs to one thread.
 */
final class ValueConverter {
  private final LoadTarget target;
  private final int place;
  private final @Nullable Instants instants;
  private final ValueCheck check;
  private final boolean keepsOrder;

  /** It throws if the column cannot be read, or cannot become the target's. */
  ValueConverter(TypedFile.Declared from, int place, FileFormat.Request request) {
    this.target = request.target();
    this.place = place;
    LogicalTypeDecoder decoder = from.decoder();
    if (decoder == null) {
      throw InputFile.unsupported(request.file(), from.name(), from.typeName());
    }
    DataType type = decoder.type();
    DataType to = target.typeOf(place);
    if (!Conversion.isPossible(type, to)) {
      throw new CoppiceException(
          ErrorCode.TYPE_MISMATCH,
          "%s: column %s is %s, which cannot become %s of %s"
              .formatted(request.file(), from.name(), type, to, target.fullNameOf(place)));
    }
    instants = decoder.isInstant() ? Instants.of(request.options()) : null;
    check = new ValueCheck(target, place, type);
    keepsOrder = type.equals(to) || (!to.isText() && new Conversion(type, to, null).keepsOrder());
  }

  /** The values as a clock in the statement's zone shows them, if they are instants. */
  Vector local(Vector found, Map<Integer, FileBatch.Fault> faults) {
    return instants == null
        ? found
        : instants.toTimestamps(
            (LongVector) found, (cause, row) -> faults.put(row, target.faultIn(place, cause)));
  }

  /** Such values at the target's type, with NULL for those that it adds to the faults. */
  Vector assigned(Vector local, Map<Integer, FileBatch.Fault> faults) {
    return ColumnAssignment.of(check.apply(local, faults), target, place, faults);
  }

  Vector converted(Vector found, Map<Integer, FileBatch.Fault> faults) {
    return assigned(local(found, faults), faults);
  }

  /** What the values between two become. Null if that is unknown, or if either is a bad value. */
  @Nullable Range rangeOf(Vector ends) {
    if (!keepsOrder) {
      return null;
    }
    Map<Integer, FileBatch.Fault> faults = new HashMap<>();
    Vector converted = converted(ends, faults);
    return faults.isEmpty()
        ? Range.closed(requireNonNull(converted.get(0)), requireNonNull(converted.get(1)))
        : null;
  }
}
