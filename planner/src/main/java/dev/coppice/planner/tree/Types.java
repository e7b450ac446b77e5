package dev.coppice.planner.tree;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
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
public final class Types extends SqlTypeFactoryImpl {
  public static final Types FACTORY = new Types();

  /** There are few types, but text has one for each length. */
  private static final LoadingCache<DataType, RelDataType> LABELS =
      CacheBuilder.newBuilder().maximumSize(4096).build(CacheLoader.from(Types::label));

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

  private Types() {
    super(RelDataTypeSystem.DEFAULT);
  }

  public static RelDataType toCalcite(DataType type) {
    return LABELS.getUnchecked(type);
  }

  private static RelDataType label(DataType type) {
    return type.kind() == Kind.BOOLEAN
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
    return common.map(Types::toCalcite).orElse(null);
  }
}
