package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CallSyntax;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.CoppiceParser.BinaryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CaseContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CastContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ConjunctionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExistsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExtractContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.KeywordCallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NextValueContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NumberContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ParenthesizedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PostfixCastContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PredicateContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RownumContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SessionValueContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SignedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SubqueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TestContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TrimContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ValueContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.typing.Literals;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of an expression into Calcite's nodes. */
final class ExpressionBuilder extends LiteralBuilder {
  private final QueryBuilder queries;
  private final PredicateBuilder predicates;
  private final CallBuilder calls;
  private final KeywordCallBuilder keywordCalls;
  private int depth;

  /** The condition that PIVOT puts on the aggregates being built. */
  private @Nullable Supplier<SqlNode> aggregateFilter;

  ExpressionBuilder(
      StatementText text, SqlNodes nodes, NameResolver catalog, QueryBuilder queries) {
    super(text, nodes);
    this.queries = queries;
    predicates = new PredicateBuilder(nodes, this);
    calls = new CallBuilder(text, nodes, catalog, this);
    keywordCalls = new KeywordCallBuilder(nodes, calls, this);
  }

  @Override
  public SqlNode visit(ParseTree tree) {
    if (!(tree instanceof ValueContext value)) {
      return tree.accept(this);
    }
    TextLimits.checkDepth(ProductLimit.EXPRESSION_DEPTH, ++depth, value.getStart());
    PlanningBudget.add(0, 1);
    SqlNode node = tree.accept(this);
    depth--;
    return node;
  }

  List<SqlNode> each(List<? extends ParseTree> trees) {
    List<SqlNode> built = new ArrayList<>();
    for (ParseTree tree : trees) {
      built.add(visit(tree));
    }
    return built;
  }

  List<SqlNode> list(@Nullable ExpressionsContext list) {
    return list == null ? List.of() : each(list.expression());
  }

  /** The values of a row that must have so many. */
  List<SqlNode> row(ParseTree tree, int width, SqlParserPos position) {
    List<? extends ParseTree> values = ParseTrees.rowOf(tree);
    if (values.size() != width) {
      throw Positions.of(position)
          .error(
              values.size() > width ? ErrorCode.TOO_MANY_VALUES : ErrorCode.TOO_FEW_VALUES,
              "a row of %s values cannot be matched with one of %s"
                  .formatted(width, values.size()));
    }
    return each(values);
  }

  /** An expression whose aggregates see only the rows that satisfy a condition. */
  SqlNode filtering(Supplier<SqlNode> condition, ExpressionContext expression) {
    aggregateFilter = condition;
    SqlNode value = visit(expression);
    aggregateFilter = null;
    return value;
  }

  @Nullable Supplier<SqlNode> aggregateFilter() {
    return aggregateFilter;
  }

  SqlNode subquery(
      NonScalarCall.Subquery nonScalar,
      SqlParserPos position,
      List<SqlNode> values,
      QueryContext query) {
    Supplier<SqlNode> outerFilter = aggregateFilter;
    aggregateFilter = null;
    List<SqlNode> operands = new ArrayList<>(values);
    operands.add(new WrittenSubquery(query, queries.query(query), position));
    aggregateFilter = outerFilter;
    return nodes.nonScalar(nonScalar, position, operands);
  }

  SqlNode condition(ExpressionContext condition) {
    return nodes.scalar(SpecialForm.CONDITION, positionOf(condition), visit(condition));
  }

  Expression constant(ParserRuleContext context, String role) {
    return SqlNodes.constantOf(visit(context))
        .orElseThrow(
            () ->
                SyntaxErrors.unsupported(context.getStart(), "a column or a subquery as " + role));
  }

  @Override
  public SqlNode visitExpression(ExpressionContext context) {
    return connect(SpecialForm.OR, context.conjunction());
  }

  @Override
  public SqlNode visitConjunction(ConjunctionContext context) {
    return connect(SpecialForm.AND, context.predicate());
  }

  private SqlNode connect(ScalarSyntax connective, List<? extends ParserRuleContext> terms) {
    return terms.size() == 1
        ? visit(terms.get(0))
        : nodes.scalar(connective, positionOf(terms.get(0)), each(terms));
  }

  @Override
  public SqlNode visitPredicate(PredicateContext context) {
    // Each NOT and each test is a level, but for the one test that a value commonly has.
    int levels = Math.max(0, context.getChildCount() - 2);
    TextLimits.checkDepth(ProductLimit.EXPRESSION_DEPTH, depth += levels, context.getStart());
    ValueContext value = context.value();
    List<SqlNode> row = each(context.test().isEmpty() ? List.of(value) : ParseTrees.rowOf(value));
    for (TestContext test : context.test()) {
      row = List.of(predicates.apply(row, test));
    }
    depth -= levels;
    SqlNode node = row.get(0);
    for (Token not : context.nots) {
      node = nodes.scalar(SpecialForm.NOT, positionOf(not), node);
    }
    return node;
  }

  @Override
  public SqlNode visitRownum(RownumContext context) {
    NonScalarCall rownum = new NonScalarCall.Generated(Generate.Source.ROWNUM, null, 0);
    return nodes.nonScalar(rownum, positionOf(context), List.of());
  }

  @Override
  public SqlNode visitNextValue(NextValueContext context) {
    return calls.nextValue(text.keyOf(context.objectName()), context.getStart());
  }

  @Override
  public SqlNode visitCase(CaseContext context) {
    List<SqlNode> operands = new ArrayList<>();
    if (context.subject != null) {
      operands.add(visit(context.subject));
    }
    operands.addAll(each(context.parts));
    operands.add(
        context.otherwise == null
            ? literal(context, () -> Literal.of(null))
            : visit(context.otherwise));
    ScalarSyntax syntax =
        context.subject == null ? SpecialForm.SEARCHED_CASE : SpecialForm.SIMPLE_CASE;
    return nodes.scalar(syntax, positionOf(context), operands);
  }

  @Override
  public SqlNode visitCast(CastContext context) {
    return keywordCalls.cast(context.expression(), context.dataType());
  }

  @Override
  public SqlNode visitPostfixCast(PostfixCastContext context) {
    return keywordCalls.cast(context.value(), context.dataType());
  }

  @Override
  public SqlNode visitSessionValue(SessionValueContext context) {
    return keywordCalls.sessionValue(context);
  }

  @Override
  public SqlNode visitNamedCall(CoppiceParser.NamedCallContext context) {
    return keywordCalls.namedCall(context);
  }

  @Override
  public SqlNode visitExtract(ExtractContext context) {
    return keywordCalls.extract(context);
  }

  @Override
  public SqlNode visitKeywordCall(KeywordCallContext context) {
    return keywordCalls.call(context);
  }

  @Override
  public SqlNode visitTrim(TrimContext context) {
    return keywordCalls.trim(context);
  }

  @Override
  public SqlNode visitCall(CallContext context) {
    return calls.call(context);
  }

  @Override
  public SqlNode visitEscaped(CoppiceParser.EscapedContext context) {
    return new EscapeBuilder(nodes, calls, this).build(context);
  }

  @Override
  public SqlNode visitExists(ExistsContext context) {
    return subquery(new NonScalarCall.Exists(), positionOf(context), List.of(), context.query());
  }

  @Override
  public SqlNode visitSubquery(SubqueryContext context) {
    return subquery(
        new NonScalarCall.Scalar(0, 1), positionOf(context), List.of(), context.query());
  }

  @Override
  public SqlNode visitReference(ReferenceContext context) {
    return CallSyntax.isUnit(context)
        ? literal(context, () -> Literal.of(Tokens.name(context.name(0))))
        : new ReferenceBuilder(text, nodes, calls).reference(context);
  }

  @Override
  public SqlNode visitDefaultValue(CoppiceParser.DefaultValueContext context) {
    throw SyntaxErrors.error(
        context.getStart(),
        ErrorCode.SYNTAX,
        "DEFAULT can only be a whole value in INSERT ... VALUES or in SET");
  }

  @Override
  public SqlNode visitParenthesized(ParenthesizedContext context) {
    if (context.expressions().expression().size() > 1) {
      throw SyntaxErrors.error(
          context.getStart(),
          ErrorCode.TOO_MANY_VALUES,
          "a row of several values can only be compared with another");
    }
    return visit(context.expressions().expression(0));
  }

  @Override
  public SqlNode visitSigned(SignedContext context) {
    if (context.value() instanceof NumberContext) {
      return literal(context, () -> Literals.number(context.getText()));
    }
    SqlNode operand = visit(context.value());
    return context.sign.getText().equals("+")
        ? operand
        : calls.library("-", context.sign, List.of(operand));
  }

  @Override
  public SqlNode visitBinary(BinaryContext context) {
    String symbol = context.operator.getText();
    return calls.library(
        symbol.equals("%") ? "MOD" : symbol, context.operator, each(context.value()));
  }
}
