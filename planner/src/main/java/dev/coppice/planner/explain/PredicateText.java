package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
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
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.join.JoinKey;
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
    for (Plan plan : root.flatten().toList()) {
      if (plan instanceof Scan scan) {
        String prefix = qualifies ? quoted(scan.alias()) + "." : "";
        List<Column> columns = scan.tableIn(snapshot).columns();
        scan.positions()
            .forEach(
                (each, at) ->
                    names.put(
                        each,
                        prefix + (at == Scan.ROW_ID ? "ROWID" : quoted(columns.get(at).name()))));
      } else if (plan instanceof Project project) {
        for (int at = 0; at < project.outputs().size(); at++) {
          if (!project.input().outputs().contains(project.outputs().get(at))
              && !(project.expressions().get(at) instanceof SharedValue)) {
            definitions.put(project.outputs().get(at), project.expressions().get(at));
          }
        }
      } else if (plan instanceof Aggregate aggregate) {
        aggregate.calls().forEach(this::define);
      } else if (plan instanceof GroupingSets grouping) {
        grouping.calls().forEach(this::define);
      } else if (plan instanceof With with) {
        sharedColumns.put(with.id(), with.columns());
      } else if (plan instanceof SharedScan scan) {
        scan.outputs()
            .forEach(each -> names.put(each, quoted(scan.name()) + "." + quoted(each.name())));
      }
    }
  }

  private void define(AggregateCall call) {
    definitions.put(
        call.output(),
        new Call(call.function(), List.copyOf(call.arguments()), call.output().type()));
  }

  /** Cut short if it is very long. */
  String of(Expression expression) {
    Writer writer = new Writer();
    writer.write(expression);
    StringBuilder text = writer.text;
    return text.length() <= LONGEST
        ? text.toString()
        : text.substring(0, text.offsetByCodePoints(LONGEST, -1)) + "...";
  }

  static Expression asComparison(JoinKey key) {
    return new Comparison(
        key.nullsMatch() ? Comparison.Operator.NOT_DISTINCT : Comparison.Operator.EQUAL,
        key.left(),
        key.right());
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private final class Writer {
    private final StringBuilder text = new StringBuilder();

    void write(Expression expression) {
      if (text.length() > LONGEST) {
        return;
      }
      Expression node = resolved(expression);
      if (node instanceof Variable variable) {
        text.append(names.getOrDefault(variable, quoted(variable.name())));
      } else if (node instanceof Literal literal) {
        text.append(Values.toSql(literal.value()));
      } else if (node instanceof Parameter parameter) {
        text.append(':').append(parameter.index() + 1);
      } else if (node instanceof SharedValue value) {
        text.append("(SELECT ");
        write(requireNonNull(sharedColumns.get(value.id())).get(value.position()));
        text.append(')');
      } else if (node instanceof Comparison comparison) {
        boolean isWords = comparison.operator() == Comparison.Operator.NOT_DISTINCT;
        String space = isWords ? " " : "";
        writeOperands(node, space + comparison.operator().symbol() + space, node.operands());
      } else if (node instanceof Logical logical) {
        writeOperands(node, " " + logical.connective() + " ", node.operands());
      } else if (node instanceof Not not) {
        writeNot(not);
      } else if (node instanceof IsNull) {
        writeOperands(node, "", node.operands());
        text.append(" IS NULL");
      } else if (node instanceof InList list) {
        writeOperands(node, "", List.of(list.value()));
        writeList(" IN ", list.items());
      } else if (node instanceof Cast cast) {
        text.append("CAST(");
        write(cast.operand());
        text.append(" AS ").append(cast.type()).append(')');
      } else if (node instanceof Case choice) {
        writeCase(choice);
      } else if (node instanceof Let let) {
        text.append("(LET VALUE = ");
        write(let.value());
        text.append(" IN ");
        write(let.body());
        text.append(')');
      } else if (node instanceof Recheck) {
        writeList("RECHECK", node.operands());
      } else if (node instanceof Let.Value) {
        text.append("VALUE");
      } else {
        writeCall((Call) node);
      }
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

    private void writeNot(Not not) {
      if (not.operand() instanceof IsNull test) {
        writeOperands(test, "", test.operands());
        text.append(" IS NOT NULL");
      } else {
        text.append("NOT ");
        writeOperands(not, "", not.operands());
      }
    }

    private void writeCase(Case choice) {
      text.append("CASE");
      for (Case.When branch : choice.branches()) {
        text.append(" WHEN ");
        write(branch.condition());
        text.append(" THEN ");
        write(branch.result());
      }
      text.append(" ELSE ");
      write(choice.otherwise());
      text.append(" END");
    }

    private void writeCall(Call call) {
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
    }

    private void writeList(String head, List<Expression> items) {
      text.append(head).append('(');
      for (int at = 0; at < items.size() && text.length() <= LONGEST; at++) {
        text.append(at == 0 ? "" : ", ");
        write(items.get(at));
      }
      text.append(')');
    }

    private void writeOperands(Expression parent, String separator, List<Expression> operands) {
      for (int at = 0; at < operands.size() && text.length() <= LONGEST; at++) {
        boolean encloses = binding(resolved(operands.get(at))) <= binding(parent);
        text.append(at == 0 ? "" : separator).append(encloses ? "(" : "");
        write(operands.get(at));
        text.append(encloses ? ")" : "");
      }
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
