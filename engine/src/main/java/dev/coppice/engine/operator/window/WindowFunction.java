package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.aggregate.FrameAggregate;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;

/** One call of a window function over some sorted partitions, for one thread. */
interface WindowFunction {
  /** The values of the rows of a page. */
  Vector values(int page);

  /** A call, with what all threads share. */
  interface Prepared {
    WindowFunction over(WindowPartitions rows);
  }

  static Prepared prepare(WindowCall call, WindowPartitions rows) {
    if (call.call().function() instanceof AnalyticFunction function) {
      return function.is(FunctionTrait.RETURNS_ARGUMENT)
          ? ValueFunctions.prepare(call, rows)
          : own -> new RankingFunctions(call.call(), own);
    }
    return WindowAggregate.prepare(call, rows);
  }

  /** Whether a call must know which rows tie. */
  static boolean needsPeers(WindowCall call) {
    if (!(call.call().function() instanceof AnalyticFunction function)) {
      return FrameBounds.needsPeers(call.frame());
    }
    return switch (function) {
      case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> true;
      case ROW_NUMBER, NTILE, LAG, LEAD -> false;
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> FrameBounds.needsPeers(call.frame());
    };
  }

  /** The working type of a call's values. */
  static DataType typeOf(WindowCall call, BatchLayout layout, MemoryAccount memory) {
    if (call.call().function() instanceof AnalyticFunction function) {
      return function.is(FunctionTrait.RETURNS_ARGUMENT)
          ? ValueFunctions.typeOf(call.call(), layout)
          : function.resultType();
    }
    return FrameAggregate.stateOf(call.call(), layout, memory).type();
  }
}
