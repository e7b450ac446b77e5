package dev.coppice.engine.expression;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;

/** A compiled expression. It may remember things between batches, so each thread has its own. */
public interface Evaluator {
  /** The type of every vector that it returns: the declared type, at its working scale. */
  DataType type();

  /** One value for each row. */
  Vector evaluate(Batch batch);
}
