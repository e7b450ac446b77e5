package dev.coppice.engine.operator.window.frame;

import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate over the frames of one page of rows after another, for one thread. */
public interface FrameFunction {
  /**
   * Exactly the values that the function's accumulator would give; or null, if it has met values or
   * frames that it cannot serve, and is not to be asked again.
   */
  @Nullable Vector of(List<FrameRuns> frames);
}
