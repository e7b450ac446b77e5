package dev.coppice.planner.parse;

import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.CoppiceParser.CallContext;
import dev.coppice.planner.parse.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.CoppiceParser.NameContext;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.typing.Form;
import dev.coppice.planner.typing.Spelling;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds calls of scalar and aggregate functions. */
final class CallBuilder {
  private final Nodes nodes;
  private final ExpressionBuilder expressions;

  CallBuilder(Nodes nodes, ExpressionBuilder expressions) {
    this.nodes = nodes;
    this.expressions = expressions;
  }

  SqlNode call(CallContext call) {
    Token start = call.getStart();
    NameContext name = call.functionName().name();
    String function = name == null ? Tokens.word(start) : Tokens.name(name);
    if (nodes.typing().library().functions().get(function) == FunctionLibrary.Nature.AGGREGATE) {
      return aggregate(function, call);
    }
    List<SqlNode> arguments = expressions.list(call.expressions());
    if (call.star != null || call.distinct != null || call.expression() != null) {
      checkExists(function, start);
      throw SyntaxErrors.error(
          start,
          ErrorCode.INVALID_QUERY,
          function + " is not an aggregate, so it takes no *, DISTINCT or FILTER");
    }
    SqlParserPos position = Tokens.position(start);
    return switch (function) {
      case "COALESCE" -> {
        require(!arguments.isEmpty(), start, "COALESCE takes one argument or more");
        yield nodes.scalar(Form.Syntax.COALESCE, position, arguments);
      }
      case "NVL", "IFNULL", "NULLIF" -> {
        require(arguments.size() == 2, start, function + " takes two arguments");
        yield nodes.scalar(
            function.equals("NULLIF") ? Form.Syntax.NULLIF : Form.Syntax.COALESCE,
            position,
            arguments);
      }
      default -> library(function, start, arguments);
    };
  }

  SqlNode library(String function, Token token, List<SqlNode> arguments) {
    checkExists(function, token);
    return nodes.scalar(new Form.Library(function), Tokens.position(token), arguments);
  }

  private void checkExists(String function, Token token) {
    Set<String> known = nodes.typing().library().functions().keySet();
    if (!known.contains(function)) {
      throw SyntaxErrors.error(
          token,
          ErrorCode.NO_SUCH_FUNCTION,
          "there is no function " + function + Spelling.suggestion(function, known));
    }
  }

  private SqlNode aggregate(String function, CallContext call) {
    SqlParserPos position = Tokens.position(call);
    List<SqlNode> arguments = new ArrayList<>(expressions.list(call.expressions()));
    if (function.equals("COUNT")) {
      require(
          call.star != null || arguments.size() == 1,
          call.getStart(),
          "COUNT takes * or one argument");
    } else {
      require(!arguments.isEmpty(), call.getStart(), function + " needs an argument");
    }
    ExpressionContext filter = call.expression();
    if (filter != null) {
      arguments.replaceAll(argument -> guarded(argument, filter));
    }
    if (call.star != null) {
      arguments.add(SqlIdentifier.star(position));
    }
    SqlNode aggregate = nodes.aggregate(function, call.distinct != null, position, arguments);
    return filter == null
        ? aggregate
        : SqlStdOperatorTable.FILTER.createCall(position, aggregate, expressions.condition(filter));
  }

  /** {@code SUM(1 / x) FILTER (WHERE x <> 0)} must not divide in the rows that it leaves out. */
  private SqlNode guarded(SqlNode argument, ExpressionContext filter) {
    if (argument instanceof SqlIdentifier || Nodes.constantOf(argument).isPresent()) {
      return argument;
    }
    SqlParserPos position = argument.getParserPosition();
    SqlNode otherwise = nodes.constant(Literal.of(null), position);
    return nodes.scalar(
        Form.Syntax.SEARCHED_CASE, position, expressions.condition(filter), argument, otherwise);
  }

  private static void require(boolean holds, Token token, String message) {
    if (!holds) {
      throw SyntaxErrors.error(token, ErrorCode.TYPE_MISMATCH, message);
    }
  }
}
