package dev.coppice.planner.calcite.node;

import static dev.coppice.planner.list.ShortLists.mapList;
import static dev.coppice.planner.list.ShortLists.noneMatch;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Wraps a {@link DataType} as an opaque type of Calcite's, and unwraps it again. */
public final class CalciteTypes extends SqlTypeFactoryImpl {
  public static final CalciteTypes FACTORY = new CalciteTypes();

  /** There are few types, but text has one for each length. */
  private static final int MOST_LABELS = 4096;

  private static final Map<DataType, RelDataType> LABELS = new ConcurrentHashMap<>();

  /** A text literal is a VARCHAR, but a CHAR when it shares a column with CHARs only. */
  private static final RelDataType TEXT_LITERAL =
      FACTORY.canonize(new Label(DataType.TEXT, "LITERAL"));

  /** To Calcite this is ANY, of which it assumes nothing. */
  private static final class Label extends AbstractSqlType {
    final DataType type;

    final String prefix;

    Label(DataType type, String prefix) {
      super(SqlTypeName.ANY, true, null);
      this.type = type;
      this.prefix = prefix;
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      text.append("%s_%s(%s, %s)".formatted(prefix, type.kind(), type.precision(), type.scale()));
    }
  }

  private CalciteTypes() {
    super(RelDataTypeSystem.DEFAULT);
  }

  public static RelDataType toCalcite(DataType type) {
    RelDataType known = LABELS.get(type);
    if (known == null && LABELS.size() >= MOST_LABELS) {
      LABELS.clear();
    }
    return known != null ? known : LABELS.computeIfAbsent(type, CalciteTypes::label);
  }

  public static RelDataType typeOf(Expression value) {
    return value instanceof Literal literal
            && literal.value() instanceof String
            && literal.type().equals(DataType.TEXT)
        ? TEXT_LITERAL
        : toCalcite(value.type());
  }

  private static RelDataType label(DataType type) {
    return type.kind() == TypeKind.BOOLEAN
        ? FACTORY.createTypeWithNullability(FACTORY.createSqlType(SqlTypeName.BOOLEAN), true)
        : FACTORY.canonize(new Label(type, "COPPICE"));
  }

  public static List<DataType> columnTypes(RelDataType row) {
    return mapList(row.getFieldList(), field -> fromCalcite(field.getType()));
  }

  /** Calcite's own types come from conditions, counts and the literals that its rules add. */
  public static DataType fromCalcite(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case BOOLEAN -> DataType.BOOLEAN;
      case INTEGER -> DataType.INTEGER;
      case BIGINT -> DataType.BIGINT;
      case NULL -> DataType.NULL;
      default -> ((Label) type).type;
    };
  }

  @Override
  public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
    if (noneMatch(types, Label.class::isInstance)) {
      return super.leastRestrictive(types, rule);
    }
    Optional<DataType> common = Optional.of(DataType.NULL);
    for (RelDataType type : types) {
      common = type.equals(TEXT_LITERAL) ? common : common.flatMap(fromCalcite(type)::commonWith);
    }
    if (types.contains(TEXT_LITERAL) && common.isPresent()) {
      if (common.get().kind() == TypeKind.NULL) {
        return TEXT_LITERAL;
      }
      DataType text = common.get().kind() == TypeKind.CHAR ? DataType.character(0) : DataType.TEXT;
      common = common.get().commonWith(text);
    }
    return common.map(CalciteTypes::toCalcite).orElse(null);
  }

  /** The types of a call's operands, with the columns of a subquery in its place. */
  static List<RelDataType> ofOperands(
      SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<RelDataType> types = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      RelDataType type = validator.deriveType(scope, operand);
      if (type.isStruct()) {
        type.getFieldList().forEach(column -> types.add(column.getType()));
      } else {
        types.add(type);
      }
    }
    return types;
  }
}
