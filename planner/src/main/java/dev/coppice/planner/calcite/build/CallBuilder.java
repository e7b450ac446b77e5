package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.noneMatch;

import com.google.common.collect.Lists;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.parse.Lexicon;
import dev.coppice.planner.parse.grammar.CallSyntax;
import dev.coppice.planner.parse.grammar.CoppiceParser.CallContext;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds function calls. COALESCE, NVL, DECODE and the like become a CASE. */
record CallBuilder(
    StatementText text, SqlNodes nodes, NameResolver catalog, ExpressionBuilder expressions) {

  SqlNode call(CallContext call) {
    Token start = call.getStart();
    String function = CallSyntax.functionOf(call);
    if (!Character.isLetter(function.codePointAt(0))) {
      // Operators and the planner's own functions are in the library too.
      throw SyntaxErrors.error(
          start, ErrorCode.NO_SUCH_FUNCTION, "there is no function " + function);
    }
    ResolvedFunction aggregate =
        function.equals(Lexicon.RATIO.sqlName())
            ? Lexicon.RATIO
            : CallTypes.named(function, nodes.typing().library());
    if (aggregate != null) {
      return new AggregateBuilder(nodes, expressions, call).callOf(aggregate);
    }
    boolean isModified =
        Stream.of(
                call.star,
                call.distinct,
                call.expression(),
                call.orderBy(),
                call.withinGroup(),
                call.keep(),
                call.nulls(0),
                call.over())
            .anyMatch(Objects::nonNull);
    if (isModified) {
      if (noneMatch(Lexicon.OWN_FUNCTIONS, own -> own.name().equals(function))) {
        resolve(function, start, nodes);
      }
      throw SyntaxErrors.error(
          start,
          ErrorCode.INVALID_QUERY,
          function + " is not an aggregate, so it takes no *, DISTINCT, ORDER BY, FILTER or OVER");
    }
    return scalar(function, start, expressions.list(call.expressions()));
  }

  private SqlNode scalar(String function, Token start, List<SqlNode> arguments) {
    SqlParserPos position = positionOf(start);
    int count = arguments.size();
    Requirements arity = new Requirements(start, ErrorCode.TYPE_MISMATCH);
    switch (function) {
      case "COALESCE" -> arity.require(count > 0, "COALESCE takes one argument or more");
      case "DECODE" -> arity.require(count > 2, "DECODE takes three arguments or more");
      case "LNNVL", "DATE" -> arity.require(count == 1, function, "takes one argument");
      case "NVL", "IFNULL", "NULLIF" -> arity.require(count == 2, function, "takes two arguments");
      case "NVL2", "IF", "IIF" -> arity.require(count == 3, function, "takes three arguments");
      case "RANDOM", "RAND" -> arity.require(count == 0, function, "takes no argument");
      case Lexicon.RANDOM_VALUE ->
          arity.require(count == 0 || count == 2, function, "takes no argument, or two");
      default -> {}
    }
    return switch (function) {
      case "COALESCE", "NVL", "IFNULL" -> nodes.scalar(SpecialForm.COALESCE, position, arguments);
      case "NULLIF", "DECODE", "NVL2", "LNNVL" ->
          nodes.scalar(SpecialForm.valueOf(function), position, arguments);
      case "DATE" -> nodes.scalar(new ScalarSyntax.CastTo(DataType.DATE), position, arguments);
      case "IF", "IIF" -> nodes.scalar(SpecialForm.SEARCHED_CASE, position, arguments);
      case "RANDOM", "RAND", Lexicon.RANDOM_VALUE -> random(start, arguments);
      case "NEXTVAL" -> nextValue(sequenceNamedBy(arguments, start), start);
      default -> library(function, start, arguments);
    };
  }

  /** From 0 up to 1, or from one bound up to the other. */
  SqlNode random(Token token, List<SqlNode> bounds) {
    SqlParserPos position = positionOf(token);
    NonScalarCall random =
        new NonScalarCall.Generated(Generate.Source.RANDOM, null, token.getTokenIndex());
    SqlNode fraction = nodes.nonScalar(random, position, List.of());
    return bounds.isEmpty()
        ? fraction
        : nodes.scalar(SpecialForm.INTERPOLATE, position, fraction, bounds.get(0), bounds.get(1));
  }

  private String sequenceNamedBy(List<SqlNode> arguments, Token start) {
    if (arguments.size() == 1
        && SqlNodes.constantOf(arguments.get(0)).orElse(null) instanceof Literal literal
        && literal.value() instanceof String spelling) {
      List<String> parts =
          Stream.of(spelling.split("\\.", 2))
              .map(
                  each ->
                      each.matches("\".+\"")
                          ? each.substring(1, each.length() - 1)
                          : each.toUpperCase(Locale.ROOT))
              .toList();
      return QualifiedNames.key(
          parts.size() == 2 ? parts.get(0) : text.schema(), parts.get(parts.size() - 1));
    }
    throw SyntaxErrors.error(
        start, ErrorCode.TYPE_MISMATCH, "NEXTVAL takes the name of a sequence, in quotes");
  }

  SqlNode nextValue(String sequence, Token token) {
    SqlParserPos position = positionOf(token);
    String name = Positions.of(position).locate(() -> catalog.sequence(sequence));
    return nodes.nonScalar(
        new NonScalarCall.Generated(Generate.Source.SEQUENCE, name, 0), position, List.of());
  }

  SqlNode library(String function, Token token, List<SqlNode> arguments) {
    return nodes.scalar(resolve(function, token, nodes), positionOf(token), arguments);
  }

  static ScalarSyntax resolve(String function, Token token, SqlNodes nodes) {
    Map<String, ResolvedFunction> known = nodes.typing().library().functions();
    ResolvedFunction resolved = known.get(function);
    if (resolved == null) {
      List<String> own = Lists.transform(Lexicon.functions(), FunctionDescription::name);
      String advice = NameSuggestions.suggestion(function, Plans.concat(known.keySet(), own));
      throw SyntaxErrors.error(
          token, ErrorCode.NO_SUCH_FUNCTION, "there is no function " + function + advice);
    }
    return new ScalarSyntax.Library(resolved);
  }
}
