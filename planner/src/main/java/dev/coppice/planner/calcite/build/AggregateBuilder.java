package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.parse.Lexicon;
import dev.coppice.planner.parse.grammar.CoppiceParser.CallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.EdgeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.FrameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.KeepContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamedWindowContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OrderByContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OverContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SelectContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SortKeyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.WindowContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds one call of an aggregate or of a window function. */
final class AggregateBuilder {
  private static final Variable RESULT = new Variable(-1, "", DataType.NULL);

  /** A window, with what it takes from the window that it names. */
  private record Clauses(
      @Nullable ExpressionsContext partitionBy,
      @Nullable OrderByContext order,
      @Nullable FrameContext frame) {}

  private final SqlNodes nodes;
  private final ExpressionBuilder expressions;
  private final CallContext call;
  private final List<SqlNode> operands = new ArrayList<>();

  AggregateBuilder(SqlNodes nodes, ExpressionBuilder expressions, CallContext call) {
    this.nodes = nodes;
    this.expressions = expressions;
    this.call = call;
  }

  SqlNode callOf(ResolvedFunction function) {
    check(function);
    SqlParserPos position = positionOf(call);
    if (function.equals(Lexicon.RATIO)) {
      SqlNode zero = nodes.constant(Literal.of(0L), position);
      SqlNode total = nodes.scalar(SpecialForm.NULLIF, position, build(StandardFunction.SUM), zero);
      SqlNode part = expressions.list(call.expressions()).get(0);
      return nodes.scalar(new ScalarSyntax.Library(StandardFunction.DIVIDE), position, part, total);
    }
    return build(
        function == StandardFunction.ANY_VALUE && isOrdered() ? StandardFunction.FIRST : function);
  }

  private boolean isOrdered() {
    return call.orderBy() != null || call.withinGroup() != null;
  }

  private void check(ResolvedFunction function) {
    Requirements arity = new Requirements(call.getStart(), ErrorCode.TYPE_MISMATCH);
    Requirements clauses = at(call);
    int count = call.expressions() == null ? 0 : call.expressions().expression().size();
    boolean isAggregate =
        !(function instanceof AnalyticFunction) && !function.equals(Lexicon.RATIO);
    boolean isGrouping = CallTypes.isGrouping(function);

    if (function == StandardFunction.COUNT) {
      arity.require(
          call.star != null || count == 1 || call.distinct != null,
          "COUNT takes * or one argument, or several after DISTINCT");
      arity.require(
          count != 1 || ParseTrees.rowOf(call.expressions().expression(0)).size() == 1,
          "COUNT takes no row; write COUNT(DISTINCT a, b), which leaves out rows with a NULL");
    } else {
      arity.require(call.star == null, function, "takes no *");
      arity.require(count > 0 || isOrdered() || !isAggregate, function, "needs an argument");
      arity.require(count == 1 || !function.equals(Lexicon.RATIO), function, "takes one argument");
    }
    boolean isModified =
        isOrdered() || call.distinct != null || call.keep() != null || call.expression() != null;
    clauses.require(isAggregate || call.over() != null, function, "needs an OVER clause");
    clauses.require(!isGrouping || call.over() == null, function, "takes no OVER clause");
    clauses.require(
        (isAggregate && !isGrouping) || !isModified,
        function,
        "takes no DISTINCT, FILTER, KEEP or order of its own");
    clauses.require(
        !isOrdered() || !function.sqlName().matches("M(IN|AX)_BY|ARG_M(IN|AX)"),
        function,
        "takes no ORDER BY; write ANY_VALUE(value ORDER BY key, ...)");
    clauses.require(
        call.orderBy() == null || call.withinGroup() == null,
        function,
        "can have only one ORDER BY");
    clauses.require(
        call.nulls().size() <= (CallTypes.readsOtherRow(function) ? 1 : 0),
        "IGNORE NULLS and RESPECT NULLS go once with LAG, LEAD, FIRST_VALUE, LAST_VALUE or NTH_VALUE");
  }

  private SqlNode build(ResolvedFunction function) {
    Supplier<SqlNode> filter = filter();
    List<Variable> arguments =
        mapList(
            expressions.list(call.expressions()),
            each -> operand(filter == null ? each : nodes.onlyWhere(filter, each)));
    Variable condition = filter == null ? null : operand(filter.get());
    OrderByContext order =
        call.withinGroup() == null ? call.orderBy() : call.withinGroup().orderBy();
    AggregateCall template =
        new AggregateCall(
            RESULT, function, arguments, call.distinct != null, condition, sortKeys(order, false));
    KeepContext keep = call.keep();
    NonScalarCall.Aggregation aggregation =
        new NonScalarCall.Aggregation(
            template, keep == null ? List.of() : sortKeys(keep.orderBy(), keep.last != null));
    NonScalarCall nonScalar = call.over() == null ? aggregation : over(aggregation);
    return nodes.nonScalar(nonScalar, positionOf(call), operands);
  }

  private @Nullable Supplier<SqlNode> filter() {
    Supplier<SqlNode> ofPivot = expressions.aggregateFilter();
    if (call.expression() == null) {
      return ofPivot;
    }
    Supplier<SqlNode> own = () -> expressions.condition(call.expression());
    return ofPivot == null
        ? own
        : () -> nodes.scalar(SpecialForm.AND, positionOf(call), ofPivot.get(), own.get());
  }

  /** Adds an operand of the {@link NonScalarCall}, and returns the variable that stands for it. */
  private Variable operand(SqlNode value) {
    operands.add(value);
    return new Variable(operands.size() - 1, "", DataType.NULL);
  }

  private List<Sort.Key> sortKeys(@Nullable OrderByContext order, boolean reversed) {
    List<Sort.Key> keys = new ArrayList<>();
    for (SortKeyContext key : order == null ? List.<SortKeyContext>of() : order.sortKey()) {
      boolean descending = key.descending != null;
      boolean nullsFirst = key.first != null || (descending && key.last == null);
      Variable column = operand(expressions.visit(key.expression()));
      keys.add(new Sort.Key(column, descending != reversed, nullsFirst != reversed));
    }
    return keys;
  }

  private NonScalarCall over(NonScalarCall.Aggregation function) {
    OverContext over = call.over();
    Clauses window = over.window() == null ? named(over.name()) : clausesOf(over.window());
    at(over)
        .require(
            function.keep().isEmpty() || (window.order() == null && window.frame() == null),
            "the window of KEEP can only have a PARTITION BY");
    return new NonScalarCall.Over(
        function,
        mapList(expressions.list(window.partitionBy()), this::operand),
        sortKeys(window.order(), false),
        window.frame() == null ? WindowFrame.DEFAULT : frame(window.frame(), window.order()),
        anyMatch(call.nulls(), each -> each.ignore != null));
  }

  private static Clauses clausesOf(WindowContext window) {
    Clauses base = window.name() == null ? new Clauses(null, null, null) : named(window.name());
    boolean overrides =
        (window.name() != null && window.expressions() != null)
            || (base.order() != null && window.orderBy() != null)
            || (base.frame() != null && window.getChildCount() > 3);
    at(window)
        .require(
            !overrides, "a window can only add an order or a frame to the window that it names");
    return new Clauses(
        window.expressions() == null ? base.partitionBy() : window.expressions(),
        window.orderBy() == null ? base.order() : window.orderBy(),
        window.frame() == null ? base.frame() : window.frame());
  }

  /** A window of the SELECT around the name. One definition can name only those before it. */
  private static Clauses named(NameContext name) {
    ParserRuleContext around = name;
    int before = Integer.MAX_VALUE;
    while (around != null
        && !(around instanceof SelectContext)
        && !(around instanceof QueryContext)) {
      before = around instanceof NamedWindowContext ? around.getStart().getTokenIndex() : before;
      around = around.getParent();
    }
    SelectContext select =
        around instanceof QueryContext query ? query.queryTerm(0).select() : (SelectContext) around;
    List<NamedWindowContext> found =
        new ArrayList<>(select == null ? List.of() : select.namedWindow());
    int end = before;
    found.removeIf(
        each ->
            each.getStart().getTokenIndex() >= end
                || !Tokens.name(each.name()).equals(Tokens.name(name)));
    at(name)
        .require(
            found.size() == 1,
            "the WINDOW clause must define %s exactly once".formatted(Tokens.name(name)));
    return clausesOf(found.get(0).window());
  }

  private WindowFrame frame(FrameContext frame, @Nullable OrderByContext order) {
    WindowFrame.Unit unit = WindowFrame.Unit.valueOf(Tokens.word(frame.word));
    WindowFrame.Edge start = edge(frame.edge(0), unit, order);
    WindowFrame.Edge end =
        frame.edge().size() == 1
            ? new WindowFrame.Edge(WindowFrame.Side.CURRENT_ROW, null)
            : edge(frame.edge(1), unit, order);
    boolean isBackwards =
        start.side().compareTo(end.side()) > 0
            || (start.isUnbounded() && start.side() == WindowFrame.Side.FOLLOWING)
            || (end.isUnbounded() && end.side() == WindowFrame.Side.PRECEDING);
    at(frame).require(!isBackwards, "this frame ends before it starts");
    WindowFrame.Exclusion exclusion =
        switch (frame.exclusion == null ? "" : Tokens.word(frame.exclusion)) {
          case "CURRENT" -> WindowFrame.Exclusion.CURRENT_ROW;
          case "GROUP" -> WindowFrame.Exclusion.GROUP;
          case "TIES" -> WindowFrame.Exclusion.TIES;
          default -> WindowFrame.Exclusion.NO_OTHERS;
        };
    return new WindowFrame(unit, start, end, exclusion);
  }

  private WindowFrame.Edge edge(
      EdgeContext edge, WindowFrame.Unit unit, @Nullable OrderByContext order) {
    WindowFrame.Side side =
        edge.side == null
            ? WindowFrame.Side.CURRENT_ROW
            : WindowFrame.Side.valueOf(Tokens.word(edge.side));
    if (edge.value() == null) {
      return new WindowFrame.Edge(side, null);
    }
    SqlNode offset = expressions.visit(edge.value());
    if (unit != WindowFrame.Unit.RANGE) {
      return new WindowFrame.Edge(side, operand(offset));
    }
    List<SortKeyContext> keys = order == null ? List.of() : order.sortKey();
    at(edge).require(keys.size() == 1, "RANGE with an offset needs exactly one key in ORDER BY");
    boolean adds = (side == WindowFrame.Side.FOLLOWING) == (keys.get(0).descending == null);
    SqlNode key = expressions.visit(keys.get(0).expression());
    return new WindowFrame.Edge(
        side, operand(nodes.scalar(new ScalarSyntax.Shift(adds), positionOf(edge), key, offset)));
  }

  private static Requirements at(ParserRuleContext context) {
    return new Requirements(context.getStart(), ErrorCode.INVALID_QUERY);
  }
}
