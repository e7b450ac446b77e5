package dev.coppice.engine.expression;

import dev.coppice.engine.function.Functions;
import dev.coppice.engine.function.ScalarOverload;
import dev.coppice.engine.fusion.Formula;
import dev.coppice.engine.fusion.Program;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.fusion.Terms;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.ExpressionVisitor;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns expressions into the steps of a fused loop. A part that loops cannot compute is left to the
 * kernels, and becomes an input. The visiting methods return null for such a part.
 *
 * <p>A loop computes every branch for every row. So a part that only some rows reach becomes an
 * input only if it is cheap; otherwise the CASE, AND or OR around it does.
 */
public final class TermBuilder implements ExpressionVisitor<@Nullable Term> {
  private static final int MOST_NODES = 200;
  private static final int MOST_LISTED_ITEMS = 8;

  private final EvaluatorBuilder kernels;
  private final Program program = new Program();
  private final Register zero = program.zero();
  private final List<Evaluator> inputs = new ArrayList<>();
  private final Map<Expression, Term> known = new HashMap<>();
  private boolean isGuarded;

  TermBuilder(EvaluatorBuilder kernels) {
    this.kernels = kernels;
  }

  public Program program() {
    return program;
  }

  Evaluator input(int number) {
    return inputs.get(number);
  }

  /** Null unless the loop can do the expression's last step itself. */
  @Nullable Term computed(Expression expression) {
    return expression.flatten().count() > MOST_NODES ? null : visit(expression);
  }

  /** A term for any expression, if need be one that the kernels compute all of. */
  public Term of(Expression expression) {
    Term term = expression.isConstant() ? constant(expression) : computed(expression);
    return term != null ? term : asInput(expression);
  }

  private @Nullable Term term(Expression expression) {
    Term term = known.get(expression);
    if (term != null) {
      return term;
    } else if (expression.isConstant()) {
      return constant(expression);
    }
    term = visit(expression);
    if (term == null && (!isGuarded || isCheap(expression))) {
      term = asInput(expression);
    }
    if (term != null) {
      known.put(expression, term);
    }
    return term;
  }

  // On JDK 17, a class file does not tell the checker that a visitor's result may be null.
  @SuppressWarnings("NullAway")
  private @Nullable Term visit(Expression expression) {
    return expression.accept(this);
  }

  /** For operands of which only the first is reached by all rows. Null if any has no term. */
  private @Nullable List<Term> inTurn(List<Expression> operands) {
    boolean was = isGuarded;
    List<Term> terms = new ArrayList<>();
    for (Expression operand : operands) {
      Term term = term(operand);
      if (term == null) {
        break;
      }
      terms.add(term);
      isGuarded = true;
    }
    isGuarded = was;
    return terms.size() == operands.size() ? terms : null;
  }

  private static boolean isCheap(Expression expression) {
    return !expression.contains(
        node ->
            node instanceof Lenient
                || node instanceof Recheck
                || ((node instanceof Call || node instanceof Cast)
                    && (node.type().isText()
                        || node.operands().stream()
                            .anyMatch(each -> each.type().isText() && !each.isConstant()))));
  }

  private Term asInput(Expression expression) {
    Evaluator evaluator = kernels.evaluator(expression);
    inputs.add(evaluator);
    DataType type = evaluator.type();
    Register value = Term.computes(type) ? program.load(inputs.size() - 1) : zero;
    return new Term(
        type,
        type.kind() == TypeKind.BOOLEAN ? value.lowestBit() : value,
        program.loadNull(inputs.size() - 1),
        zero,
        null);
  }

  private @Nullable Term constant(Expression expression) {
    Vector value = kernels.evaluator(expression).evaluate(ConstantEvaluator.ONE_ROW);
    if (value.isNull(0) || !Term.computes(value.type())) {
      return new Term(
          value.type(), zero, program.literal(value.isNull(0) ? 1 : 0), zero, value.get(0));
    } else if (value instanceof DoubleVector doubles) {
      long bits = Double.doubleToRawLongBits(doubles.values()[0]);
      return new Term(value.type(), program.constant(bits), zero, zero, value.get(0));
    }
    return value instanceof LongVector longs
        ? new Term(value.type(), program.constant(longs.values()[0]), zero, zero, value.get(0))
        : null;
  }

  @Override
  public @Nullable Term visitVariable(Variable variable) {
    return known.computeIfAbsent(variable, this::asInput);
  }

  @Override
  public @Nullable Term visitCall(Call call) {
    List<DataType> declared = call.operands().stream().map(Expression::type).toList();
    ScalarOverload overload = Functions.BUILT_IN.resolve(call.function(), declared);
    if (overload.formula().equals(Formula.NONE)) {
      return null;
    }
    List<Term> operands = new ArrayList<>();
    for (DataType wanted : overload.operandTypes(declared)) {
      Expression given = call.operands().get(operands.size());
      boolean truncates = wanted.isInteger() && !given.type().isInteger();
      Term operand = truncates ? null : converted(term(given), given.type(), wanted);
      if (operand == null
          || !(Term.computes(operand.type()) || operand.constant() instanceof String)) {
        return null;
      }
      operands.add(operand);
    }
    DataType type =
        overload.workingType(
            call.type(),
            operands.stream().map(each -> new Argument(each.type(), each.constant())).toList());
    return Terms.call(overload.formula(), operands, type);
  }

  @Override
  public @Nullable Term visitCast(Cast cast) {
    if (cast.operand() instanceof Call difference
        && isOfTimestamps(difference)
        && cast.type().kind() == TypeKind.TIME_INTERVAL) {
      return interval(difference.operands().get(0), difference.operands().get(1));
    }
    boolean refusesTime = cast.column() != null && cast.type().kind() == TypeKind.DATE;
    return refusesTime ? null : converted(term(cast.operand()), cast.operand().type(), cast.type());
  }

  private static boolean isOfTimestamps(Call call) {
    return call.function() == StandardFunction.MINUS
        && call.operands().size() == 2
        && call.type().kind() == TypeKind.DAYS
        && call.operands().stream().allMatch(operand -> operand.type().isDatetime());
  }

  /** Spares the detour by way of days. */
  private @Nullable Term interval(Expression later, Expression earlier) {
    Term end = converted(term(later), later.type(), DataType.TIMESTAMP);
    Term start = converted(term(earlier), earlier.type(), DataType.TIMESTAMP);
    return end == null || start == null ? null : Terms.interval(start, end);
  }

  private static @Nullable Term converted(@Nullable Term term, DataType from, DataType to) {
    if (term == null
        || from.equals(to)
        || (from.isText() && to.isText() && to.precision() == 0 && to.kind() == from.kind())) {
      return term;
    }
    return term.as(new Conversion(from, to, null).workingType(term.type()));
  }

  @Override
  public @Nullable Term visitComparison(Comparison comparison) {
    if (comparison.left().type().isText()) {
      return null;
    }
    Term left = term(comparison.left());
    Term right = term(comparison.right());
    return left == null || right == null
        ? null
        : Terms.comparison(left, comparison.operator(), right);
  }

  @Override
  public @Nullable Term visitInList(InList list) {
    return list.items().size() > MOST_LISTED_ITEMS || list.value().type().isText()
        ? null
        : term(
            Logical.or(
                list.items().stream()
                    .<Expression>map(item -> Comparison.equal(list.value(), item))
                    .toList()));
  }

  @Override
  public @Nullable Term visitIsNull(IsNull test) {
    Term operand = term(test.operand());
    return operand == null ? null : Terms.isNull(operand);
  }

  @Override
  public @Nullable Term visitNot(Not not) {
    Term operand = term(not.operand());
    return operand == null ? null : Terms.not(operand);
  }

  @Override
  public @Nullable Term visitLogical(Logical logical) {
    List<Term> operands = inTurn(logical.operands());
    return operands == null ? null : Terms.logical(logical.connective(), operands);
  }

  @Override
  public @Nullable Term visitCase(Case choice) {
    List<Term> parts = inTurn(choice.operands());
    return parts == null ? null : Terms.choice(parts, choice.type());
  }

  /** Writing the value out in each place is safe as long as it does not double at each level. */
  @Override
  public @Nullable Term visitLet(Let let) {
    boolean isNested = let.value().contains(node -> node instanceof Let);
    return isNested || term(let.value()) == null ? null : term(let.bodyOver(let.value()));
  }

  @Override
  public @Nullable Term visitLiteral(Literal literal) {
    return constant(literal);
  }

  @Override
  public @Nullable Term visitParameter(Parameter parameter) {
    return constant(parameter);
  }

  @Override
  public @Nullable Term visitSharedValue(SharedValue value) {
    return constant(value);
  }

  @Override
  public @Nullable Term visitLetValue(Let.Value value) {
    return null;
  }

  @Override
  public @Nullable Term visitLenient(Lenient lenient) {
    return null;
  }

  @Override
  public @Nullable Term visitRecheck(Recheck recheck) {
    return null;
  }
}
