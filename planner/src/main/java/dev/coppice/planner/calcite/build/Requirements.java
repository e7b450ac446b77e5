package dev.coppice.planner.calcite.build;

import com.google.common.base.Joiner;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.storage.core.error.ErrorCode;
import org.antlr.v4.runtime.Token;

/** Checks on one piece of syntax, which all fail at the same token with the same code. */
record Requirements(Token token, ErrorCode code) {
  /** The words are joined only if it fails. */
  void require(boolean holds, Object... words) {
    if (!holds) {
      throw SyntaxErrors.error(token, code, Joiner.on(" ").join(words));
    }
  }
}
