package dev.coppice.engine.jdbc.metadata;

import com.google.common.base.Strings;
import dev.coppice.engine.function.Functions;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.parse.Lexicon;
import dev.coppice.planner.statement.Routine;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions and procedures. A package, such as DBMS_STATS, is reported as the schema of its
 * routines; the other functions have no schema.
 */
abstract class RoutineMetaData extends AbsentObjects {
  /** One form of a function or procedure. */
  private record Entry(
      @Nullable String schema,
      String name,
      String specificName,
      FunctionDescription form,
      List<String> parameterNames) {}

  private static final Comparator<Entry> ORDER =
      Comparator.comparing(Entry::schema, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
          .thenComparing(Entry::name)
          .thenComparing(Entry::specificName);

  private static Stream<Entry> functions() {
    return Stream.concat(Functions.BUILT_IN.forms().stream(), Lexicon.functions().stream())
        .collect(Collectors.groupingBy(FunctionDescription::name))
        .values()
        .stream()
        .flatMap(
            forms ->
                IntStream.range(0, forms.size()).mapToObj(at -> entryOf(forms.get(at), at + 1)));
  }

  private static Entry entryOf(FunctionDescription form, int number) {
    int dot = form.name().indexOf('.');
    String name = form.name().substring(dot + 1);
    List<String> parameters =
        Stream.of(Routine.values())
            .filter(routine -> routine.fullName().equals(form.name()))
            .map(Routine::parameters)
            .findAny()
            .orElseGet(
                () ->
                    IntStream.rangeClosed(1, form.parameters().size())
                        .mapToObj(at -> "P" + at)
                        .toList());
    return new Entry(
        dot < 0 ? null : form.name().substring(0, dot),
        name,
        name + "_" + number,
        form,
        parameters);
  }

  /** A procedure reads each of its arguments as a text. */
  private static Stream<Entry> procedures() {
    return Stream.of(Routine.values())
        .filter(routine -> routine != Routine.GET_PREFS)
        .map(
            routine ->
                new FunctionDescription(
                    routine.fullName(),
                    FunctionDescription.Use.SCALAR,
                    Collections.nCopies(routine.parameters().size(), DataType.TEXT),
                    routine.requiredParameters().size(),
                    false,
                    DataType.NULL))
        .map(form -> entryOf(form, 1));
  }

  private static List<Entry> matching(
      Stream<Entry> entries,
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String namePattern) {
    Predicate<String> schemas = MetaDataSearch.like(schemaPattern);
    Predicate<String> names = MetaDataSearch.like(namePattern);
    return entries
        .filter(
            entry ->
                MetaDataSearch.isOwnCatalog(catalog)
                    && schemas.test(Strings.nullToEmpty(entry.schema()))
                    && names.test(entry.name()))
        .sorted(ORDER)
        .toList();
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern)
      throws SQLException {
    MetaDataRows listing =
        new MetaDataRows(
            "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:SMALLINT SPECIFIC_NAME");
    for (Entry entry : matching(functions(), catalog, schemaPattern, namePattern)) {
      row(listing, "FUNCTION", entry)
          .set("REMARKS", entry.form().use().name().toLowerCase(Locale.ROOT) + " function")
          .set("FUNCTION_TYPE", functionNoTable);
    }
    return resultOf(listing);
  }

  @Override
  public ResultSet getFunctionColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String namePattern,
      @Nullable String columnPattern)
      throws SQLException {
    MetaDataRows listing = parameterListing("FUNCTION", "");
    Predicate<String> wanted = MetaDataSearch.like(columnPattern);
    for (Entry entry : matching(functions(), catalog, schemaPattern, namePattern)) {
      if (wanted.test("RESULT")) {
        describe(entry.form().result(), row(listing, "FUNCTION", entry))
            .set("COLUMN_NAME", "RESULT")
            .set("COLUMN_TYPE", functionReturn)
            .set("ORDINAL_POSITION", 0);
      }
      listParameters(listing, "FUNCTION", entry, wanted);
    }
    return resultOf(listing);
  }

  @Override
  public ResultSet getProcedures(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern)
      throws SQLException {
    MetaDataRows listing =
        new MetaDataRows(
            """
            PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED_1 RESERVED_2 RESERVED_3
            REMARKS PROCEDURE_TYPE:SMALLINT SPECIFIC_NAME
            """);
    for (Entry entry : matching(procedures(), catalog, schemaPattern, namePattern)) {
      row(listing, "PROCEDURE", entry).set("PROCEDURE_TYPE", procedureNoResult);
    }
    return resultOf(listing);
  }

  @Override
  public ResultSet getProcedureColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String namePattern,
      @Nullable String columnPattern)
      throws SQLException {
    MetaDataRows listing =
        parameterListing("PROCEDURE", "COLUMN_DEF SQL_DATA_TYPE:INTEGER SQL_DATETIME_SUB:INTEGER");
    Predicate<String> wanted = MetaDataSearch.like(columnPattern);
    matching(procedures(), catalog, schemaPattern, namePattern)
        .forEach(entry -> listParameters(listing, "PROCEDURE", entry, wanted));
    return resultOf(listing);
  }

  private static MetaDataRows parameterListing(String kind, String ownColumns) {
    return new MetaDataRows(
        """
        %1$s_CAT %1$s_SCHEM %1$s_NAME COLUMN_NAME COLUMN_TYPE:SMALLINT DATA_TYPE:INTEGER TYPE_NAME
        PRECISION:INTEGER LENGTH:INTEGER SCALE:SMALLINT RADIX:SMALLINT NULLABLE:SMALLINT REMARKS %2$s
        CHAR_OCTET_LENGTH:INTEGER ORDINAL_POSITION:INTEGER IS_NULLABLE SPECIFIC_NAME
        """
            .formatted(kind, ownColumns));
  }

  /** The codes for an IN parameter, and for one that takes NULL, are the same for both kinds. */
  private static void listParameters(
      MetaDataRows listing, String kind, Entry entry, Predicate<String> wanted) {
    List<DataType> types = entry.form().parameters();
    for (int at = 0; at < types.size(); at++) {
      if (wanted.test(entry.parameterNames().get(at))) {
        List<String> remarks = new ArrayList<>();
        if (at >= entry.form().required()) {
          remarks.add("optional");
        }
        if (entry.form().repeats() && at == types.size() - 1) {
          remarks.add("may be repeated");
        }
        describe(types.get(at), row(listing, kind, entry))
            .set("COLUMN_NAME", entry.parameterNames().get(at))
            .set("COLUMN_TYPE", functionColumnIn)
            .set("REMARKS", remarks.isEmpty() ? null : String.join(", ", remarks))
            .set("ORDINAL_POSITION", at + 1);
      }
    }
  }

  private static MetaDataRows row(MetaDataRows listing, String kind, Entry entry) {
    return listing
        .row()
        .set(kind + "_SCHEM", entry.schema())
        .set(kind + "_NAME", entry.name())
        .set("SPECIFIC_NAME", entry.specificName());
  }

  private static MetaDataRows describe(DataType type, MetaDataRows row) {
    row.set("NULLABLE", functionNullable).set("IS_NULLABLE", "YES");
    if (type.kind() == TypeKind.NULL) {
      return row.set("DATA_TYPE", Types.OTHER).set("TYPE_NAME", "ANY");
    }
    JdbcType described = JdbcType.of(type);
    return row.setType(described, "PRECISION")
        .set("SCALE", type.isExactNumber() || described.scale() > 0 ? described.scale() : null)
        .set("RADIX", type.isNumber() ? 10 : null);
  }
}
