package dev.coppice.planner.typing;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of a statement's bind variables: those of the bound values, or else inferred. */
public final class Parameters {
  private final List<DataType> types;
  private final boolean infers;

  /** With null for {@code bound}, each parameter takes the type that its context suggests. */
  public Parameters(int count, @Nullable List<DataType> bound) {
    if (bound != null && bound.size() != count) {
      throw new CoppiceException(
          ErrorCode.UNBOUND_PARAMETER,
          "the statement has %s bind variables, but %s values are bound"
              .formatted(count, bound.size()));
    }
    infers = bound == null;
    types = new ArrayList<>(bound == null ? Collections.nCopies(count, DataType.NULL) : bound);
  }

  public Parameter at(int index) {
    // An inferred type stays out of the tree, so that two mentions of one name are equal.
    return new Parameter(index, infers ? DataType.NULL : types.get(index));
  }

  /** One for each parameter; NULL where neither a value nor the context gave a type. */
  public List<DataType> types() {
    return List.copyOf(types);
  }

  boolean lacksType(Expression operand) {
    return infers && operand instanceof Parameter && operand.type().kind() == TypeKind.NULL;
  }

  /** The operand, with the suggested type if it is a parameter that has none. */
  Expression suggest(Expression operand, DataType type) {
    if (!lacksType(operand)) {
      return operand;
    }
    int index = ((Parameter) operand).index();
    if (types.get(index).kind() == TypeKind.NULL) {
      types.set(index, type);
    }
    return new Parameter(index, type);
  }

  /** The operand with another type, if it is a parameter whose type was only guessed. */
  Expression reconsider(Expression operand, DataType type) {
    if (!infers || !(operand instanceof Parameter parameter)) {
      return operand;
    }
    types.set(parameter.index(), type);
    return new Parameter(parameter.index(), type);
  }
}
