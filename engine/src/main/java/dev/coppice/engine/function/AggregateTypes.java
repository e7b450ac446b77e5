package dev.coppice.engine.function;

import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import java.util.List;
import java.util.Set;

/** The result types of the aggregate functions. */
final class AggregateTypes {
  static final Set<String> NAMES = Set.of("COUNT", "SUM", "AVG", "MIN", "MAX", "SINGLE_VALUE");

  private AggregateTypes() {}

  static DataType resultType(String name, List<DataType> arguments) {
    if (name.equals("COUNT") && arguments.size() <= 1) {
      return DataType.BIGINT;
    }
    boolean numeric = name.equals("SUM") || name.equals("AVG");
    if (arguments.size() != 1 || (numeric && !Accepts.DOUBLE.admits(arguments.get(0)))) {
      throw Functions.mismatch(name, arguments, numeric ? "one number" : "one value");
    }
    DataType operand = arguments.get(0);
    if (!numeric || operand.kind() == Kind.DOUBLE) {
      return operand;
    }
    if (name.equals("AVG")) {
      return ExactTypes.quotient(operand, DataType.BIGINT);
    }
    return switch (operand.kind()) {
      case DECIMAL, NUMBER -> new DataType(operand.kind(), DataType.MAX_PRECISION, operand.scale());
      case BIGINT -> DataType.decimal(DataType.MAX_PRECISION, 0);
      default -> DataType.BIGINT;
    };
  }
}
