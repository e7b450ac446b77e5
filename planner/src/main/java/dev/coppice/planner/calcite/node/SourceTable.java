package dev.coppice.planner.calcite.node;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.storage.catalog.table.Column;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;

/** A {@link TableSource} as a table of Calcite's. */
public final class SourceTable extends AbstractTable {
  /** A table's row type costs more to make and intern than to find. */
  private static final LoadingCache<List<Column>, RelDataType> ROW_TYPES =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(SourceTable::rowTypeOf));

  private final TableSource source;

  public SourceTable(TableSource source) {
    this.source = source;
  }

  public TableSource source() {
    return source;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return ROW_TYPES.getUnchecked(source.columns());
  }

  private static RelDataType rowTypeOf(List<Column> columns) {
    RelDataTypeFactory.Builder row = CalciteTypes.FACTORY.builder();
    columns.forEach(column -> row.add(column.name(), CalciteTypes.toCalcite(column.type())));
    return row.build();
  }
}
