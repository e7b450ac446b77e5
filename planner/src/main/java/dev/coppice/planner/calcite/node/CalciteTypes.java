package dev.coppice.planner.calcite.node;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Carries a {@link DataType} through Calcite unchanged. */
public final class CalciteTypes extends SqlTypeFactoryImpl {
  public static final CalciteTypes FACTORY = new CalciteTypes();

  /** There are few types, but text has one for each length. */
  private static final LoadingCache<DataType, RelDataType> LABELS =
      CacheBuilder.newBuilder().maximumSize(4096).build(CacheLoader.from(CalciteTypes::label));

  /** To Calcite this is ANY, of which it assumes nothing. */
  private static final class Label extends AbstractSqlType {
    final DataType type;

    Label(DataType type) {
      super(SqlTypeName.ANY, true, null);
      this.type = type;
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      text.append("COPPICE_%s(%s, %s)".formatted(type.kind(), type.precision(), type.scale()));
    }
  }

  private CalciteTypes() {
    super(RelDataTypeSystem.DEFAULT);
  }

  public static RelDataType toCalcite(DataType type) {
    return LABELS.getUnchecked(type);
  }

  private static RelDataType label(DataType type) {
    return type.kind() == TypeKind.BOOLEAN
        ? FACTORY.createTypeWithNullability(FACTORY.createSqlType(SqlTypeName.BOOLEAN), true)
        : FACTORY.canonize(new Label(type));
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
    if (types.stream().noneMatch(Label.class::isInstance)) {
      return super.leastRestrictive(types, rule);
    }
    Optional<DataType> common = Optional.of(DataType.NULL);
    for (RelDataType type : types) {
      common = common.flatMap(fromCalcite(type)::commonWith);
    }
    return common.map(CalciteTypes::toCalcite).orElse(null);
  }
}
