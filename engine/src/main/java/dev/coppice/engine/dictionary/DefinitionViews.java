package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of columns, comments, views and sequences. */
final class DefinitionViews {
  /** The table is null for the column of a view. */
  record ColumnOf(DictionaryRelation relation, @Nullable Table table, int position, Column column) {
    DataType type() {
      return column.type();
    }

    StatisticsViews.@Nullable ColumnStatistics statistics() {
      return table == null ? null : StatisticsViews.ColumnStatistics.of(table, position);
    }
  }

  record SequenceOf(Sequence sequence, Snapshot snapshot) {}

  private DefinitionViews() {}

  static void defineIn(SystemViews views) {

    views
        .define("USER_TAB_COLUMNS", DefinitionViews::columns)
        .name("TABLE_NAME", row -> row.relation().key())
        .text("COLUMN_NAME", row -> row.column().name())
        .text("DATA_TYPE", row -> row.type().kind().name())
        .count(
            "DATA_PRECISION",
            row -> row.type().isExactNumber() ? row.type().listed().precision() : null)
        .count("DATA_SCALE", row -> scaleOf(row.type()))
        .count("CHAR_LENGTH", row -> row.type().isText() ? row.type().precision() : 0)
        .flag("NULLABLE", row -> row.column().nullable())
        .count("COLUMN_ID", row -> row.position() + 1)
        .text("DATA_DEFAULT", row -> row.column().defaultValue())
        .yesOrNo("IDENTITY_COLUMN", row -> row.column().identity() != null)
        .include(StatisticsViews.VALUES, ColumnOf::statistics);

    views
        .define("USER_TAB_COMMENTS", DictionaryState::relations)
        .name("TABLE_NAME", DictionaryRelation::key)
        .text("TABLE_TYPE", DictionaryRelation::type)
        .text("COMMENTS", DictionaryRelation::comment);

    views
        .define("USER_COL_COMMENTS", DefinitionViews::columns)
        .name("TABLE_NAME", row -> row.relation().key())
        .text("COLUMN_NAME", row -> row.column().name())
        .text("COMMENTS", row -> row.column().comment());

    views
        .define("USER_VIEWS", DictionaryState::views)
        .name("VIEW_NAME", View::name)
        .count("TEXT_LENGTH", view -> view.text().codePoints().count())
        .text("TEXT", View::text);

    views
        .define("USER_SEQUENCES", DefinitionViews::sequences)
        .name("SEQUENCE_NAME", row -> row.sequence().name())
        .count("MIN_VALUE", row -> row.sequence().min())
        .count("MAX_VALUE", row -> row.sequence().max())
        .count("INCREMENT_BY", row -> row.sequence().increment())
        .flag("CYCLE_FLAG", row -> row.sequence().cycle())
        .count("CACHE_SIZE", row -> row.sequence().cache() == 1 ? 0 : row.sequence().cache())
        .count("LAST_NUMBER", DefinitionViews::firstUnreserved);
  }

  private static Stream<ColumnOf> columns(DictionaryState dictionary) {
    List<ColumnOf> rows = new ArrayList<>();
    for (DictionaryRelation relation : dictionary.relations().toList()) {
      Table table = dictionary.snapshot().findTable(relation.key()).orElse(null);
      List<Column> columns = relation.columns();
      for (int position = 0; position < columns.size(); position++) {
        rows.add(new ColumnOf(relation, table, position, columns.get(position)));
      }
    }
    return rows.stream();
  }

  private static Stream<SequenceOf> sequences(DictionaryState dictionary) {
    return dictionary.sequences().map(each -> new SequenceOf(each, dictionary.snapshot()));
  }

  private static @Nullable Long firstUnreserved(SequenceOf row) {
    long reserved = row.snapshot().reserved().getOrDefault(row.sequence().id(), 0L);
    OptionalLong value = row.sequence().valueAfter(reserved);
    return value.isPresent() ? value.getAsLong() : null;
  }

  private static @Nullable Integer scaleOf(DataType type) {
    if (type.kind() == TypeKind.TIMESTAMP) {
      return type.secondPlaces();
    }
    return type.isExactNumber() ? type.listed().scale() : null;
  }
}
