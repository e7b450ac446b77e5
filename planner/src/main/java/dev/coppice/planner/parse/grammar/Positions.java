package dev.coppice.planner.parse.grammar;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Puts the place in the statement's text in front of an error. */
public final class Positions {
  private static final Set<ErrorCode> OF_NO_PLACE =
      Set.of(ErrorCode.LIMIT_EXCEEDED, ErrorCode.CANCELLED, ErrorCode.TIMEOUT);

  private Positions() {}

  public static CoppiceException error(SqlParserPos position, ErrorCode code, String message) {
    return new CoppiceException(code, message).at(describe(position));
  }

  public static CoppiceException placed(SqlParserPos position, CoppiceException failure) {
    return failure.at(describe(position));
  }

  /** Runs a step whose errors do not yet say where they are. */
  public static <T> T at(SqlParserPos position, Supplier<T> step) {
    try {
      return step.get();
    } catch (CoppiceException failure) {
      throw OF_NO_PLACE.contains(failure.code()) ? failure : placed(position, failure);
    }
  }

  private static String describe(SqlParserPos position) {
    return "line " + position.getLineNum() + ":" + position.getColumnNum();
  }
}
