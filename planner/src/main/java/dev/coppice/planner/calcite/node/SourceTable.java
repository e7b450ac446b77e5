package dev.coppice.planner.calcite.node;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.storage.catalog.table.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.schema.impl.AbstractTable;

/** A {@link TableSource} as a table of Calcite's. */
public final class SourceTable extends AbstractTable {
  /** A table's row type costs more to make than to find. */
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

  /** Calcite looks for each name in each table of a query, and would go through all the columns. */
  private static RelDataType rowTypeOf(List<Column> columns) {
    List<RelDataTypeField> fields = new ArrayList<>();
    Map<String, RelDataTypeField> byName = new HashMap<>();
    for (Column column : columns) {
      RelDataTypeField field =
          new RelDataTypeFieldImpl(
              column.name(), fields.size(), CalciteTypes.toCalcite(column.type()));
      fields.add(field);
      byName.putIfAbsent(column.name(), field);
    }
    return new RelRecordType(fields) {
      @Override
      protected Map<String, RelDataTypeField> getFieldMap() {
        return byName;
      }
    };
  }
}
