package dev.coppice.planner.tree;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.function.Supplier;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Puts the place in the statement's text in front of an error. */
public final class Positions {
  private Positions() {}

  public static CoppiceException error(SqlParserPos position, ErrorCode code, String message) {
    return new CoppiceException(code, message).at(describe(position));
  }

  /** Runs a step whose errors do not yet say where they are. */
  public static <T> T at(SqlParserPos position, Supplier<T> step) {
    try {
      return step.get();
    } catch (CoppiceException failure) {
      throw failure.at(describe(position));
    }
  }

  private static String describe(SqlParserPos position) {
    return "line " + position.getLineNum() + ":" + position.getColumnNum();
  }
}
