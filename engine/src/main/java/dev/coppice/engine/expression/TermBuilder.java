package dev.coppice.engine.expression;

import dev.coppice.engine.function.Functions;
import dev.coppice.engine.function.ScalarOverload;
import dev.coppice.engine.fusion.Formula;
import dev.coppice.engine.fusion.Program;
import dev.coppice.engine.fusion.Quotient;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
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

  /** For a part that only some rows reach. */
  private @Nullable Term guarded(Expression expression) {
    boolean was = isGuarded;
    isGuarded = true;
    Term term = term(expression);
    isGuarded = was;
    return term;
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
    Register isNull = zero;
    Register failed = zero;
    for (DataType wanted : overload.operandTypes(declared)) {
      Expression given = call.operands().get(operands.size());
      boolean truncates = wanted.isInteger() && !given.type().isInteger();
      Term operand = truncates ? null : converted(term(given), given.type(), wanted);
      if (operand == null
          || !(Term.computes(operand.type()) || operand.constant() instanceof String)) {
        return null;
      }
      operands.add(operand);
      isNull = isNull.or(operand.isNull());
      failed = failed.or(operand.failed());
    }
    DataType type =
        overload.workingType(
            call.type(),
            operands.stream().map(each -> new Argument(each.type(), each.constant())).toList());
    Register value = Term.computes(type) ? overload.formula().apply(operands, type) : null;
    if (value == null) {
      return null;
    }
    Quotient parts = value.parts();
    failed = parts == null ? failed : failed.or(unless(isNull, parts.isUndefined()));
    Term result = new Term(type, value, isNull, failed, null).checked();
    return type.isDiscrete()
        ? result
        : new Term(type, value, isNull, failed.or(result.isNotFinite()), null);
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
    return end == null || start == null
        ? null
        : new Term(
            DataType.TIME_INTERVAL,
            end.value().minus(start.value()),
            end.isNull().or(start.isNull()),
            end.failed().or(start.failed()),
            null);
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
    if (left == null || right == null) {
      return null;
    }
    Term sign = left.comparedAsQuotient(right);
    if (sign != null) {
      left = sign;
      right = new Term(sign.type(), zero, right.isNull(), right.failed(), null);
    }
    DataType common = Evaluators.commonType(left.type(), right.type());
    common = common.isExactNumber() ? DataType.widestDecimal(common.scale()) : common;
    left = left.as(common);
    right = right.as(common);
    if (left == null || right == null || !Term.computes(common)) {
      return null;
    }
    Register isNull = left.isNull().or(right.isNull());
    Register truth =
        switch (comparison.operator()) {
          case EQUAL -> left.isEqualTo(right);
          case NOT_EQUAL -> left.isEqualTo(right).not();
          case LESS -> left.isLessThan(right);
          case LESS_OR_EQUAL -> right.isLessThan(left).not();
          case GREATER -> right.isLessThan(left);
          case GREATER_OR_EQUAL -> left.isLessThan(right).not();
          case NOT_DISTINCT ->
              isNull.select(left.isNull().and(right.isNull()), left.isEqualTo(right));
        };
    boolean isKnown = comparison.operator() == Comparison.Operator.NOT_DISTINCT;
    return condition(truth, isKnown ? zero : isNull, left.failed().or(right.failed()));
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
    return operand == null
        ? null
        : condition(operand.isNull().afterComputing(operand.value()), zero, operand.failed());
  }

  @Override
  public @Nullable Term visitNot(Not not) {
    Term operand = term(not.operand());
    return operand == null
        ? null
        : condition(operand.value().not(), operand.isNull(), operand.failed());
  }

  /** An AND is the opposite of the OR of its terms' opposites. */
  @Override
  public @Nullable Term visitLogical(Logical logical) {
    boolean isOr = logical.connective() == Logical.Connective.OR;
    Register decided = zero;
    Register anyNull = zero;
    Register failed = zero;
    for (Expression operand : logical.operands()) {
      Term term = decided.isZero() ? term(operand) : guarded(operand);
      if (term == null) {
        return null;
      }
      failed = failed.or(unless(decided, term.failed()));
      decided = decided.or((isOr ? term.value() : term.value().not()).and(term.isNull().not()));
      anyNull = anyNull.or(term.isNull());
    }
    return condition(isOr ? decided : decided.not(), unless(decided, anyNull), failed);
  }

  @Override
  public @Nullable Term visitCase(Case choice) {
    List<Term> parts = new ArrayList<>();
    int scale = 0;
    for (Expression operand : choice.operands()) {
      Term part = parts.isEmpty() ? term(operand) : guarded(operand);
      if (part == null || !Term.computes(part.type())) {
        return null;
      }
      parts.add(part);
      scale = Math.max(scale, part.type().scale());
    }
    DataType type = choice.type().narrowedToScale(scale);
    Term result = parts.get(parts.size() - 1).as(type);
    for (int at = parts.size() - 3; at >= 0 && result != null; at -= 2) {
      Term when = parts.get(at);
      Term then = parts.get(at + 1).as(type);
      Register holds = when.isTrue();
      result =
          then == null
              ? null
              : new Term(
                  type,
                  holds.select(then.value(), result.value()),
                  either(holds, then.isNull(), result.isNull()),
                  when.failed().or(either(holds, then.failed(), result.failed())),
                  null);
    }
    return result;
  }

  /** Writing the value out in each place is safe as long as it does not double at each level. */
  @Override
  public @Nullable Term visitLet(Let let) {
    boolean isNested = let.value().contains(node -> node instanceof Let);
    return isNested || term(let.value()) == null ? null : term(let.bodyOver(let.value()));
  }

  private static Term condition(Register truth, Register isNull, Register failed) {
    return new Term(DataType.BOOLEAN, truth, isNull, failed, null);
  }

  private Register either(Register condition, Register ifTrue, Register ifFalse) {
    return ifTrue.isZero() && ifFalse.isZero() ? zero : condition.select(ifTrue, ifFalse);
  }

  private Register unless(Register condition, Register truth) {
    return truth.isZero() ? zero : truth.and(condition.not());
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
