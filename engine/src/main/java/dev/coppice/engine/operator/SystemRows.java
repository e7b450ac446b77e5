package dev.coppice.engine.operator;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies the rows of dictionary views and other things that are not stored tables. */
public interface SystemRows {
  /** All the rows, with all the columns. */
  Batch read(String name, List<@Nullable Object> arguments);

  /** The next values of a sequence, which nobody will be given again. */
  default long[] nextValues(String sequence, int count) {
    throw new CoppiceException(ErrorCode.NO_SUCH_SEQUENCE, "there is no sequence " + sequence);
  }
}
