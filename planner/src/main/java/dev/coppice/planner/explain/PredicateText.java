package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.ExpressionVisitor;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.ProductChain;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Spells one plan's expressions as SQL. A computed column is shown as what computes it. */
final class PredicateText {
  private static final int LONGEST = 400;

  private final Map<Variable, String> names = new HashMap<>();
  private final Map<Variable, Expression> definitions = new HashMap<>();
  private final Map<Integer, List<Variable>> sharedColumns = new HashMap<>();

  PredicateText(Plan root, Snapshot snapshot) {

    boolean qualifies = root.flatten().filter(plan -> plan.inputs().isEmpty()).count() > 1;
    for (Scan scan : root.nodesOf(Scan.class)) {
      String prefix = qualifies ? quoted(scan.alias()) + "." : "";
      List<Column> columns = scan.tableIn(snapshot).columns();
      for (Variable column : scan.positions().keySet()) {
        int at = scan.positionOf(column);
        names.put(column, prefix + (at == Scan.ROW_ID ? "ROWID" : quoted(columns.get(at).name())));
      }
    }
    for (FileScan scan : root.nodesOf(FileScan.class)) {
      String prefix =
          qualifies && !scan.alias().equals(scan.files().name()) ? quoted(scan.alias()) + "." : "";
      scan.positions().keySet().forEach(each -> names.put(each, prefix + quoted(each.name())));
    }
    for (SharedScan scan : root.nodesOf(SharedScan.class)) {
      scan.outputs()
          .forEach(each -> names.put(each, quoted(scan.name()) + "." + quoted(each.name())));
    }
    for (Project project : root.nodesOf(Project.class)) {
      Map<Variable, Expression> computed = project.assignments();
      project.input().outputs().forEach(computed::remove);
      computed.values().removeIf(SharedValue.class::isInstance);
      definitions.putAll(computed);
    }
    root.nodesOf(Plan.Grouping.class).forEach(grouping -> grouping.calls().forEach(this::define));
    root.nodesOf(With.class).forEach(with -> sharedColumns.put(with.id(), with.columns()));
  }

  private void define(AggregateCall call) {
    definitions.put(
        call.output(),
        new Call(call.function(), List.copyOf(call.arguments()), call.output().type()));
  }

  /** Cut short if it is very long. */
  String of(Expression expression) {
    StringBuilder text = new Writer().write(expression);
    return text.length() <= LONGEST
        ? text.toString()
        : text.substring(0, text.offsetByCodePoints(LONGEST, -1)) + "...";
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Each method appends its expression, and returns the text so far. */
  private final class Writer implements ExpressionVisitor<StringBuilder> {
    private final StringBuilder text = new StringBuilder();

    StringBuilder write(Expression expression) {
      return text.length() > LONGEST ? text : resolved(expression).accept(this);
    }

    @Override
    public StringBuilder visitVariable(Variable variable) {
      return text.append(names.getOrDefault(variable, quoted(variable.name())));
    }

    @Override
    public StringBuilder visitLiteral(Literal literal) {
      return text.append(Values.toSql(literal.value()));
    }

    @Override
    public StringBuilder visitParameter(Parameter parameter) {
      return text.append(':').append(parameter.index() + 1);
    }

    @Override
    public StringBuilder visitSharedValue(SharedValue value) {
      text.append("(SELECT ");
      return write(requireNonNull(sharedColumns.get(value.id())).get(value.position())).append(')');
    }

    @Override
    public StringBuilder visitCall(Call call) {
      List<Expression> operands = call.operands();
      if (call.function().is(FunctionTrait.INFIX)) {
        text.append(operands.size() == 1 ? call.function().sqlName() : "");
        writeOperands(call, call.function().sqlName(), operands);
      } else if (call.function() == StandardFunction.LIKE) {
        writeOperands(call, " LIKE ", operands.subList(0, 2));
        text.append(operands.size() > 2 ? " ESCAPE " : "");
        writeOperands(call, "", operands.subList(2, operands.size()));
      } else if (!operands.isEmpty()) {
        writeList(call.function().sqlName(), operands);
      } else {
        boolean counts = call.function().is(FunctionTrait.AGGREGATE);
        text.append(call.function()).append(counts ? "(*)" : "");
      }
      return text;
    }

    @Override
    public StringBuilder visitCast(Cast cast) {
      text.append("CAST(");
      return write(cast.operand()).append(" AS ").append(cast.type()).append(')');
    }

    @Override
    public StringBuilder visitComparison(Comparison comparison) {
      String space = comparison.operator() == Comparison.Operator.NOT_DISTINCT ? " " : "";
      return writeOperands(
          comparison, space + comparison.operator().symbol() + space, comparison.operands());
    }

    @Override
    public StringBuilder visitInList(InList list) {
      writeOperands(list, "", List.of(list.value()));
      return writeList(" IN ", list.items());
    }

    @Override
    public StringBuilder visitIsNull(IsNull test) {
      return writeOperands(test, "", test.operands()).append(" IS NULL");
    }

    @Override
    public StringBuilder visitNot(Not not) {
      if (not.operand() instanceof IsNull test) {
        return writeOperands(test, "", test.operands()).append(" IS NOT NULL");
      }
      text.append("NOT ");
      return writeOperands(not, "", not.operands());
    }

    @Override
    public StringBuilder visitLogical(Logical logical) {
      return writeOperands(logical, " " + logical.connective() + " ", logical.operands());
    }

    @Override
    public StringBuilder visitCase(Case choice) {
      text.append("CASE");
      for (Case.When branch : choice.branches()) {
        text.append(" WHEN ");
        write(branch.condition()).append(" THEN ");
        write(branch.result());
      }
      text.append(" ELSE ");
      return write(choice.otherwise()).append(" END");
    }

    @Override
    public StringBuilder visitLet(Let let) {
      text.append("(LET VALUE = ");
      write(let.value()).append(" IN ");
      return write(let.body()).append(')');
    }

    @Override
    public StringBuilder visitLetValue(Let.Value value) {
      return text.append("VALUE");
    }

    @Override
    public StringBuilder visitLenient(Lenient lenient) {
      return write(lenient.condition());
    }

    @Override
    public StringBuilder visitRecheck(Recheck recheck) {
      return writeList("RECHECK", recheck.operands());
    }

    private Expression resolved(Expression node) {
      if (node instanceof Lenient lenient) {
        return resolved(lenient.condition());
      } else if (node instanceof Call call && call.function() == StandardFunction.PRODUCT_CHAIN) {
        return ProductChain.inSteps(call);
      }
      Expression definition = node instanceof Variable variable ? definitions.get(variable) : null;
      return definition == null ? node : resolved(definition);
    }

    private StringBuilder writeList(String head, List<Expression> items) {
      text.append(head).append('(');
      for (int at = 0; at < items.size() && text.length() <= LONGEST; at++) {
        text.append(at == 0 ? "" : ", ");
        write(items.get(at));
      }
      return text.append(')');
    }

    private StringBuilder writeOperands(
        Expression parent, String separator, List<Expression> operands) {
      for (int at = 0; at < operands.size() && text.length() <= LONGEST; at++) {
        boolean encloses = binding(resolved(operands.get(at))) <= binding(parent);
        text.append(at == 0 ? "" : separator).append(encloses ? "(" : "");
        write(operands.get(at)).append(encloses ? ")" : "");
      }
      return text;
    }
  }

  /** How tightly an expression holds its operands. Like within like is put in parentheses. */
  private static int binding(Expression node) {
    if (node instanceof Logical) {
      return 0;
    } else if (node instanceof Not
        || node instanceof Comparison
        || node instanceof IsNull
        || node instanceof InList
        || (node instanceof Call call && call.function() == StandardFunction.LIKE)) {
      return 1;
    }
    return node instanceof Call call && call.function().is(FunctionTrait.INFIX) ? 2 : 3;
  }
}
