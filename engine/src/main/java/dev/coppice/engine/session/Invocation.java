package dev.coppice.engine.session;

import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement and the values to run it with.
 *
 * @param binds those of its first parameters, which need not be all
 */
public record Invocation(ParsedStatement parsed, List<Literal> binds) {
  Statement statement() {
    return parsed.statement();
  }

  public boolean returnsRows() {
    return statement().kind().returnsRows();
  }

  /** The values, or null if some are missing. */
  @Nullable List<Literal> bindsIfComplete() {
    return binds.size() == parsed.parameters().size() ? binds : null;
  }

  /** Only a plan that is not run can do without its values. */
  void requireBinds() {

    if (bindsIfComplete() == null && statement().needsBinds()) {
      String name = parsed.parameters().get(binds.size());
      throw new CoppiceException(
          ErrorCode.UNBOUND_PARAMETER,
          "parameter %s%s has no value; set it on a prepared statement"
              .formatted(binds.size() + 1, name.equals("?") ? "" : " (:" + name + ")"));
    }
  }
}
