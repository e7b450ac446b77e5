package dev.coppice.planner.statement;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Set;
import java.util.function.Supplier;

/** A place in a statement's text, for error messages. Lines and columns count from 1. */
public record SourcePosition(int line, int column) {
  private static final Set<ErrorCode> OF_WHOLE_STATEMENT =
      Set.of(ErrorCode.LIMIT_EXCEEDED, ErrorCode.CANCELLED, ErrorCode.TIMEOUT);

  public CoppiceException error(ErrorCode code, String message) {
    return new CoppiceException(code, message).at(toString());
  }

  public CoppiceException unsupported(String feature) {
    return error(ErrorCode.UNSUPPORTED, feature + " is not supported");
  }

  /** Runs a step, and adds this position to its errors. */
  public <T> T locate(Supplier<T> step) {
    try {
      return step.get();
    } catch (CoppiceException failure) {
      throw OF_WHOLE_STATEMENT.contains(failure.code()) ? failure : failure.at(toString());
    }
  }

  @Override
  public String toString() {
    return "line " + line + ":" + column;
  }
}
