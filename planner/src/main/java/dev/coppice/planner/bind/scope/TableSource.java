package dev.coppice.planner.bind.scope;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.coppice.planner.calcite.node.CalciteTypes;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;

/** Anything in FROM that needs no other rows: a table, a view, a WITH query, a series, VALUES. */
public final class TableSource extends AbstractTable {
  /** A table's row type costs more to make and intern than to find. */
  private static final LoadingCache<List<Column>, RelDataType> ROW_TYPES =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(TableSource::rowTypeOf));

  private final List<Column> columns;
  private final Function<List<Variable>, Plan> reader;

  /** The reader makes the step that returns these columns in the given variables. */
  public TableSource(List<Column> columns, Function<List<Variable>, Plan> reader) {
    this.columns = columns;
    this.reader = reader;
  }

  public List<Column> columns() {
    return columns;
  }

  public TableSource withNames(List<String> names) {
    return new TableSource(
        IntStream.range(0, columns.size())
            .mapToObj(at -> new Column(names.get(at), columns.get(at).type(), true))
            .toList(),
        reader);
  }

  public Plan readInto(List<Variable> outputs) {
    return reader.apply(outputs);
  }

  /** A new step each time, with new variables. */
  public Plan read(BiFunction<String, DataType, Variable> newVariable) {
    List<Variable> outputs = new ArrayList<>(columns.size());
    for (Column column : columns) {
      outputs.add(newVariable.apply(column.name(), column.type()));
    }
    return reader.apply(List.copyOf(outputs));
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return ROW_TYPES.getUnchecked(columns);
  }

  private static RelDataType rowTypeOf(List<Column> columns) {
    RelDataTypeFactory.Builder row = CalciteTypes.FACTORY.builder();
    columns.forEach(column -> row.add(column.name(), CalciteTypes.toCalcite(column.type())));
    return row.build();
  }
}
