package dev.coppice.planner.calcite.build;

import dev.coppice.planner.bind.scope.NameResolver;
import dev.coppice.planner.bind.scope.NonScalarCall;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.Lexicon;
import dev.coppice.planner.parse.grammar.CoppiceParser.CallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.Positions;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds calls of functions. Those that skip some of their arguments are a CASE. */
public final class CallBuilder {
  private static final Set<String> TAKE_A_UNIT =
      Set.of(
          "DATE_TRUNC",
          "DATE_PART",
          "DATEDIFF",
          "DATE_DIFF",
          "DATEADD",
          "TIMESTAMPADD",
          "TIMESTAMPDIFF");
  private static final Pattern UNIT =
      Pattern.compile(
          "(YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|(MILLI|MICRO)?SECOND|DECADE)S?|CENTURY|DOW|DOY|ISODOW|ISOYEAR|EPOCH");

  static final String RANDOM_VALUE = "DBMS_RANDOM.VALUE";

  /** What is built here or as an aggregate, though the library does not have it. */
  public static final List<FunctionDescription> OWN_FUNCTIONS =
      List.of(
          own("COALESCE", 1, Integer.MAX_VALUE, DataType.NULL),
          own("DECODE", 3, Integer.MAX_VALUE, DataType.NULL),
          own("DATE", 1, 1, DataType.DATE),
          own("IF", 3, 3, DataType.NULL),
          own("IFNULL", 2, 2, DataType.NULL),
          own("IIF", 3, 3, DataType.NULL),
          own("LNNVL", 1, 1, DataType.BOOLEAN),
          own("NEXTVAL", 1, 1, DataType.BIGINT),
          own("NULLIF", 2, 2, DataType.NULL),
          own("NVL", 2, 2, DataType.NULL),
          own("NVL2", 3, 3, DataType.NULL),
          own("RAND", 0, 0, DataType.DOUBLE),
          own("RANDOM", 0, 0, DataType.DOUBLE),
          own(RANDOM_VALUE, 0, 0, DataType.DOUBLE),
          own(RANDOM_VALUE, 2, 2, DataType.DOUBLE),
          FunctionDescription.ofAny(
              AggregateBuilder.RATIO, FunctionDescription.Use.WINDOW, 1, 1, DataType.NULL));

  private final StatementText text;
  private final SqlNodes nodes;
  private final NameResolver catalog;
  private final ExpressionBuilder expressions;

  CallBuilder(
      StatementText text, SqlNodes nodes, NameResolver catalog, ExpressionBuilder expressions) {
    this.text = text;
    this.nodes = nodes;
    this.catalog = catalog;
    this.expressions = expressions;
  }

  private static FunctionDescription own(String name, int required, int most, DataType result) {
    return FunctionDescription.ofAny(name, FunctionDescription.Use.SCALAR, required, most, result);
  }

  SqlNode call(CallContext call) {
    Token start = call.getStart();
    String function = functionOf(call);
    if (!Character.isLetter(function.codePointAt(0))) {
      // Operators and the planner's own functions are in the library too.
      throw SyntaxErrors.error(
          start, ErrorCode.NO_SUCH_FUNCTION, "there is no function " + function);
    }
    if (nodes.typing().library().functions().get(function) == FunctionLibrary.Volatility.AGGREGATE
        || CallTypes.needsWindow(function)
        || CallTypes.isGrouping(function)
        || function.equals(AggregateBuilder.RATIO)) {
      return new AggregateBuilder(nodes, expressions).call(function, call);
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
      if (OWN_FUNCTIONS.stream().noneMatch(form -> form.name().equals(function))) {
        checkExists(function, start);
      }
      throw SyntaxErrors.error(
          start,
          ErrorCode.INVALID_QUERY,
          function + " is not an aggregate, so it takes no *, DISTINCT, ORDER BY, FILTER or OVER");
    }
    return scalar(function, start, expressions.list(call.expressions()));
  }

  static String functionOf(CallContext call) {
    NameContext name = call.functionName().name();
    return (call.owner == null ? "" : Tokens.name(call.owner) + ".")
        + (name == null ? Tokens.word(call.functionName().getStart()) : Tokens.name(name));
  }

  /** Whether what looks like a column is a unit, as DAY is in {@code DATEADD(DAY, 1, d)}. */
  public static boolean isUnit(ReferenceContext word) {
    return word.name().size() == 1
        && UNIT.matcher(Tokens.name(word.name(0))).matches()
        && ParseTrees.around(word, CallContext.class)
            .filter(call -> TAKE_A_UNIT.contains(functionOf(call)) && call.expressions() != null)
            .filter(call -> ParseTrees.bare(call.expressions().expression(0)).equals(word))
            .isPresent();
  }

  private SqlNode scalar(String function, Token start, List<SqlNode> arguments) {
    SqlParserPos position = Tokens.position(start);
    int count = arguments.size();
    switch (function) {
      case "COALESCE" -> require(count > 0, start, "COALESCE takes one argument or more");
      case "DECODE" -> require(count > 2, start, "DECODE takes three arguments or more");
      case "LNNVL", "DATE" -> require(count == 1, start, function + " takes one argument");
      case "NVL", "IFNULL", "NULLIF" ->
          require(count == 2, start, function + " takes two arguments");
      case "NVL2", "IF", "IIF" -> require(count == 3, start, function + " takes three arguments");
      case "RANDOM", "RAND" -> require(count == 0, start, function + " takes no argument");
      case RANDOM_VALUE ->
          require(count == 0 || count == 2, start, function + " takes no argument, or two");
      default -> {}
    }
    return switch (function) {
      case "COALESCE", "NVL", "IFNULL" ->
          nodes.scalar(ScalarSyntax.Syntax.COALESCE, position, arguments);
      case "NULLIF", "DECODE", "NVL2", "LNNVL" ->
          nodes.scalar(ScalarSyntax.Syntax.valueOf(function), position, arguments);
      case "DATE" -> nodes.scalar(new ScalarSyntax.CastTo(DataType.DATE), position, arguments);
      case "IF", "IIF" -> nodes.scalar(ScalarSyntax.Syntax.SEARCHED_CASE, position, arguments);
      case "RANDOM", "RAND", RANDOM_VALUE -> random(start, arguments);
      case "NEXTVAL" -> nextValue(sequenceNamedBy(arguments, start), start);
      default -> library(function, start, arguments);
    };
  }

  /** From 0 up to 1, or from one bound up to the other. */
  SqlNode random(Token token, List<SqlNode> bounds) {
    SqlParserPos position = Tokens.position(token);
    NonScalarCall random =
        new NonScalarCall.Generated(Generate.Source.RANDOM, null, token.getTokenIndex());
    SqlNode fraction = nodes.nonScalar(random, position, List.of());
    return bounds.isEmpty()
        ? fraction
        : nodes.scalar(
            ScalarSyntax.Syntax.INTERPOLATE, position, fraction, bounds.get(0), bounds.get(1));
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
    SqlParserPos position = Tokens.position(token);
    String name = Positions.at(position, () -> catalog.sequence(sequence));
    return nodes.nonScalar(
        new NonScalarCall.Generated(Generate.Source.SEQUENCE, name, 0), position, List.of());
  }

  public SqlNode library(String function, Token token, List<SqlNode> arguments) {
    checkExists(function, token);
    return nodes.scalar(new ScalarSyntax.Library(function), Tokens.position(token), arguments);
  }

  private void checkExists(String function, Token token) {
    Set<String> known = nodes.typing().library().functions().keySet();
    if (!known.contains(function)) {
      throw SyntaxErrors.error(
          token,
          ErrorCode.NO_SUCH_FUNCTION,
          "there is no function "
              + function
              + NameSuggestions.suggestion(
                  function,
                  Stream.concat(
                          known.stream(),
                          Lexicon.functions().stream().map(FunctionDescription::name))
                      .toList()));
    }
  }

  static void require(boolean holds, Token token, String message) {
    if (!holds) {
      throw SyntaxErrors.error(token, ErrorCode.TYPE_MISMATCH, message);
    }
  }
}
