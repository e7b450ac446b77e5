package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The views of columns, comments, views and sequences. */
final class DefinitionViews {
  record ColumnOf(DictionaryRelation relation, int position, Column column) {}

  /** The column of a view has no facts. */
  record Described(ColumnOf of, Optional<StatisticsViews.ColumnFacts> facts) {
    Column column() {
      return of.column();
    }

    DataType type() {
      return column().type();
    }
  }

  record SequenceOf(Sequence sequence, long reserved) {}

  static final SystemView<Described> COLUMNS =
      StatisticsViews.withColumnFacts(
          new SystemView<Described>()
              .name("TABLE_NAME", row -> row.of().relation().key())
              .text("COLUMN_NAME", row -> row.column().name())
              .text("DATA_TYPE", row -> row.type().kind().name())
              .count(
                  "DATA_PRECISION",
                  row -> row.type().isExactNumber() ? row.type().listed().precision() : null)
              .count("DATA_SCALE", row -> scaleOf(row.type()))
              .count("CHAR_LENGTH", row -> row.type().isText() ? row.type().precision() : 0)
              .text("NULLABLE", row -> row.column().nullable() ? "Y" : "N")
              .count("COLUMN_ID", row -> row.of().position() + 1)
              .text("DATA_DEFAULT", row -> row.column().defaultValue())
              .yesOrNo("IDENTITY_COLUMN", row -> row.column().identity() != null),
          Described::facts);

  static final SystemView<DictionaryRelation> TABLE_COMMENTS =
      new SystemView<DictionaryRelation>()
          .name("TABLE_NAME", DictionaryRelation::key)
          .text("TABLE_TYPE", DictionaryRelation::type)
          .text("COMMENTS", DictionaryRelation::comment);

  static final SystemView<ColumnOf> COLUMN_COMMENTS =
      new SystemView<ColumnOf>()
          .name("TABLE_NAME", row -> row.relation().key())
          .text("COLUMN_NAME", row -> row.column().name())
          .text("COMMENTS", row -> row.column().comment());

  static final SystemView<View> VIEWS =
      new SystemView<View>()
          .name("VIEW_NAME", View::name)
          .count("TEXT_LENGTH", view -> view.text().codePoints().count())
          .text("TEXT", View::text);

  static final SystemView<SequenceOf> SEQUENCES =
      new SystemView<SequenceOf>()
          .name("SEQUENCE_NAME", row -> row.sequence().name())
          .count("MIN_VALUE", row -> row.sequence().min())
          .count("MAX_VALUE", row -> row.sequence().max())
          .count("INCREMENT_BY", row -> row.sequence().increment())
          .text("CYCLE_FLAG", row -> row.sequence().cycle() ? "Y" : "N")
          .count("CACHE_SIZE", row -> row.sequence().cache() == 1 ? 0 : row.sequence().cache())
          .count("LAST_NUMBER", DefinitionViews::firstUnreserved);

  private DefinitionViews() {}

  static List<ColumnOf> columns(SchemaContents schema) {
    List<ColumnOf> rows = new ArrayList<>();
    for (DictionaryRelation relation : schema.relations()) {
      List<Column> columns = relation.columns();
      for (int position = 0; position < columns.size(); position++) {
        rows.add(new ColumnOf(relation, position, columns.get(position)));
      }
    }
    return rows;
  }

  static List<Described> describedColumns(SchemaContents schema) {
    return columns(schema).stream()
        .map(
            of ->
                new Described(
                    of,
                    schema
                        .snapshot()
                        .findTable(of.relation().key())
                        .map(table -> StatisticsViews.ColumnFacts.of(table, of.position()))))
        .toList();
  }

  static List<SequenceOf> sequences(SchemaContents schema) {
    return schema.sequences().stream()
        .map(
            sequence ->
                new SequenceOf(
                    sequence, schema.snapshot().reserved().getOrDefault(sequence.id(), 0L)))
        .toList();
  }

  private static @Nullable Long firstUnreserved(SequenceOf row) {
    OptionalLong value = row.sequence().valueAfter(row.reserved());
    return value.isPresent() ? value.getAsLong() : null;
  }

  private static @Nullable Integer scaleOf(DataType type) {
    if (type.kind() == TypeKind.TIMESTAMP) {
      return type.secondPlaces();
    }
    return type.isExactNumber() ? type.listed().scale() : null;
  }
}
