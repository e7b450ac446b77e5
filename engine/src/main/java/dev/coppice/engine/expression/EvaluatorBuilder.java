package dev.coppice.engine.expression;

import dev.coppice.engine.function.Functions;
import dev.coppice.engine.function.ScalarOverload;
import dev.coppice.engine.fusion.Formula;
import dev.coppice.engine.fusion.Term;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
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
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions over one layout. Each is evaluated as seldom as its variables allow: once if
 * it has none, once for each dictionary entry if it reads only one text column, else for each row.
 *
 * @param withinEntries whether an enclosing expression already works entry by entry
 */
record EvaluatorBuilder(Bindings bindings, BatchLayout layout, boolean withinEntries)
    implements ExpressionVisitor<Evaluator> {

  Evaluator evaluator(Expression expression) {
    if (expression instanceof Variable variable) {
      return visitVariable(variable);
    }
    List<Variable> variables = variablesOf(expression);
    if (variables.isEmpty()) {
      return ConstantEvaluator.of(rowByRow(expression));
    }
    if (suitsEntries(expression, variables)) {
      EvaluatorBuilder entries = new EvaluatorBuilder(bindings, layout.select(variables), true);
      return new DictionaryEvaluator(
          layout.positionOf(variables.get(0)), entries.rowByRow(expression), bindings.cache());
    }
    List<Expression> keys =
        withinEntries ? List.of() : MemoizingEvaluator.keysOf(expression, variables);
    return keys.isEmpty() ? rowByRow(expression) : memoized(expression, keys, variables);
  }

  /** If several columns have too many combinations, each alone may still have few values. */
  private Evaluator memoized(
      Expression expression, List<Expression> keys, List<Variable> variables) {
    EvaluatorBuilder values =
        new EvaluatorBuilder(bindings, layout.select(variables), variables.size() == 1);
    return new MemoizingEvaluator(
        layout.positionsOf(variables),
        keys.stream().map(values::fused).toList(),
        values.fused(expression, values.rowByRow(expression)),
        bindings.cache());
  }

  /** An evaluator that a fused loop may take over from. */
  Evaluator fused(Expression expression) {
    return fused(expression, evaluator(expression));
  }

  private Evaluator fused(Expression expression, Evaluator kernels) {
    boolean suits =
        Term.computes(kernels.type())
            && !(expression instanceof Variable)
            && !(kernels instanceof ConstantEvaluator
                || kernels instanceof DictionaryEvaluator
                || kernels instanceof MemoizingEvaluator);
    return suits ? new FusedEvaluator(expression, kernels, this) : kernels;
  }

  private Evaluator rowByRow(Expression expression) {
    Evaluator evaluator = expression.accept(this);
    return readsComputedText(expression) ? BatchSlicer.sliced(evaluator) : evaluator;
  }

  static boolean readsComputedText(Expression expression) {
    if (!expression.type().isText()) {
      for (Expression operand : expression.operands()) {
        if (operand.type().isText() && !operand.operands().isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public Evaluator visitVariable(Variable variable) {
    int position = layout.positionOf(variable);
    return Evaluators.of(layout.types().get(position), batch -> batch.column(position));
  }

  @Override
  public Evaluator visitLiteral(Literal literal) {
    return Evaluators.value(literal.value(), literal.type());
  }

  @Override
  public Evaluator visitParameter(Parameter parameter) {
    return Evaluators.value(bindings.parameters().get(parameter.index()), parameter.type());
  }

  @Override
  public Evaluator visitSharedValue(SharedValue value) {
    return bindings.valueOf(value);
  }

  @Override
  public Evaluator visitCast(Cast cast) {
    return Evaluators.converted(
        evaluator(cast.operand()), cast.operand().type(), cast.type(), cast.column());
  }

  @Override
  public Evaluator visitComparison(Comparison comparison) {
    return Evaluators.comparison(
        evaluator(comparison.left()), comparison.operator(), evaluator(comparison.right()));
  }

  @Override
  public Evaluator visitIsNull(IsNull test) {
    return Evaluators.isNull(evaluator(test.operand()));
  }

  @Override
  public Evaluator visitNot(Not not) {
    return Evaluators.not(truth(not.operand()));
  }

  @Override
  public Evaluator visitLogical(Logical logical) {
    return new LogicalEvaluator(
        logical.connective(), lazily(logical.operands(), EvaluatorBuilder::truth));
  }

  @Override
  public Evaluator visitLenient(Lenient lenient) {
    return visitCase(Case.truthOf(lenient));
  }

  @Override
  public Evaluator visitRecheck(Recheck recheck) {
    return visitCase(Case.truthOf(recheck));
  }

  @Override
  public Evaluator visitLetValue(Let.Value value) {
    throw new IllegalStateException("the value of a LET is used outside it");
  }

  @Override
  public Evaluator visitLet(Let let) {
    Evaluator value = evaluator(let.value());
    List<Variable> others = variablesOf(let.body());
    int[] positions = layout.positionsOf(others);
    // No variable of a plan has a negative id.
    int id = others.stream().mapToInt(Variable::id).reduce(0, Math::min) - 1;
    Variable held = new Variable(id, "VALUE", let.value().type());
    BatchLayout wider =
        layout.select(others).plus(new BatchLayout(List.of(held), List.of(value.type())));
    Evaluator body =
        new EvaluatorBuilder(bindings, wider, withinEntries).evaluator(let.bodyOver(held));
    return Evaluators.of(
        body.type(),
        batch -> body.evaluate(batch.select(positions).plus(List.of(value.evaluate(batch)))));
  }

  @Override
  public Evaluator visitCall(Call call) {
    List<Expression> given =
        call.function().is(FunctionTrait.ASSOCIATIVE) ? chain(call) : call.operands();
    List<DataType> declared = given.stream().map(Expression::type).toList();
    ScalarOverload overload = Functions.BUILT_IN.resolve(call.function(), declared);
    List<Evaluator> operands = new ArrayList<>();
    for (DataType wanted : overload.operandTypes(declared)) {
      // Compiled here, so that a deep expression takes few frames of the stack for each level.
      Expression operand = given.get(operands.size());
      Evaluator compiled = evaluator(operand);
      compiled = overload.formula().equals(Formula.NONE) ? fused(operand, compiled) : compiled;
      operands.add(Evaluators.argument(compiled, operand.type(), wanted));
    }
    DataType type =
        call.type().isDecimal()
            ? overload.workingType(
                call.type(), operands.stream().map(ConstantEvaluator::asArgument).toList())
            : call.type();
    return Evaluators.call(overload.kernel(), operands, type, bindings);
  }

  /** The operands of nested calls of one function, but of none that is evaluated less often. */
  private List<Expression> chain(Call call) {
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : call.operands()) {
      if (operand instanceof Call inner
          && inner.function().equals(call.function())
          && inner.variables().size() > (withinEntries ? 0 : 1)) {
        operands.addAll(chain(inner));
      } else {
        operands.add(operand);
      }
    }
    return operands;
  }

  @Override
  public Evaluator visitInList(InList list) {
    if (list.items().stream().allMatch(item -> variablesOf(item).isEmpty())) {
      return new InListEvaluator(
          evaluator(list.value()), list.items().stream().map(this::evaluator).toList());
    }
    Function<Expression, Expression> equals =
        item -> new Comparison(Operator.EQUAL, list.value(), item);
    return evaluator(Logical.or(list.items().stream().map(equals).toList()));
  }

  @Override
  public Evaluator visitCase(Case choice) {
    if (choice.type().isText()
        && choice.results().stream()
            .allMatch(
                result -> result instanceof Literal && result.type().kind() != TypeKind.CHAR)) {
      return labels(choice);
    }
    List<Expression> conditions = choice.branches().stream().map(Case.When::condition).toList();
    List<Expression> results = new ArrayList<>();
    choice.branches().forEach(branch -> results.add(branch.result()));
    results.add(choice.otherwise());
    return CaseEvaluator.of(
        choice.type(),
        lazily(conditions, SelectorBuilder::selector),
        lazily(results, EvaluatorBuilder::evaluator));
  }

  /** A CASE of text literals only has to find their numbers, which are codes into a dictionary. */
  private Evaluator labels(Case choice) {
    List<Case.When> numbered = new ArrayList<>();
    choice
        .branches()
        .forEach(
            branch ->
                numbered.add(new Case.When(branch.condition(), Literal.bigint(numbered.size()))));
    Evaluator numbers = fused(new Case(numbered, Literal.bigint(numbered.size()), DataType.BIGINT));
    List<@Nullable Object> texts = new ArrayList<>();
    choice.results().forEach(result -> texts.add(((Literal) result).value()));
    Vector labels = Vectors.of(choice.type(), texts);
    return Evaluators.mapped(
        numbers, choice.type(), found -> labels.take(((LongVector) found).toInts(), found.size()));
  }

  /** A condition may be a bare NULL. */
  Evaluator truth(Expression condition) {
    return Evaluators.widened(evaluator(condition), DataType.BOOLEAN);
  }

  /** Compiles each expression over just the columns that it reads. */
  <T> List<LazyOperand<T>> lazily(
      List<Expression> expressions, BiFunction<EvaluatorBuilder, Expression, T> compile) {
    List<LazyOperand<T>> parts = new ArrayList<>();
    for (Expression expression : expressions) {
      List<Variable> variables = variablesOf(expression);
      EvaluatorBuilder narrow =
          new EvaluatorBuilder(bindings, layout.select(variables), withinEntries);
      parts.add(
          new LazyOperand<>(compile.apply(narrow, expression), layout.positionsOf(variables)));
    }
    return parts;
  }

  boolean suitsEntries(Expression expression, List<Variable> variables) {
    return !withinEntries
        && variables.size() == 1
        && layout.typeOf(variables.get(0)).isText()
        && !(expression instanceof IsNull)
        && !(expression instanceof Not);
  }

  private static List<Variable> variablesOf(Expression expression) {
    return List.copyOf(expression.variables());
  }
}
