package dev.coppice.planner.parse.ddl;

import com.google.common.collect.Iterables;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.FileColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.FileTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamesContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OptionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OptionListContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OptionValueContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.parse.grammar.TypeNames;
import dev.coppice.planner.statement.FileOptions;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Reads the options of COPY and of a file in FROM, and the settings of a session. */
public final class OptionBuilder {
  private OptionBuilder() {}

  public static FileOptions of(StatementText text, @Nullable OptionListContext written) {
    Map<String, String> values = new LinkedHashMap<>();
    Map<String, List<FileOptions.Listed>> lists = new LinkedHashMap<>();
    for (OptionContext each : written == null ? List.<OptionContext>of() : written.option()) {
      String name = each.key == null ? "NULL" : Tokens.name(each.key);
      if (!each.fileColumn().isEmpty()) {
        put(lists, name, listed(each.fileColumn()), each);
      } else if (name.equals("REJECTS") || each.schema != null) {
        put(values, name, tableOf(text, each), each);
      } else {
        put(values, name, optionValue(each.optionValue()), each);
      }
    }
    return new FileOptions(Collections.unmodifiableMap(values), Collections.unmodifiableMap(lists));
  }

  public static FileReference fileOf(StatementText text, FileTableContext table) {

    return new FileReference(
        Tokens.string(table.STRING()),
        of(text, table.optionList()),
        table.fileColumns() == null ? List.of() : listed(table.fileColumns().fileColumn()),
        columnNamesIn(ParseTrees.rootOf(table)));
  }

  private static List<FileOptions.Listed> listed(List<FileColumnContext> columns) {
    return columns.stream()
        .map(
            each ->
                new FileOptions.Listed(
                    Tokens.name(each.name()),
                    each.dataType() == null ? null : TypeNames.resolve(each.dataType())))
        .toList();
  }

  private static Set<String> columnNamesIn(ParseTree statement) {
    Set<String> names = new HashSet<>();
    for (ParseTree node : ParseTrees.find(statement, ParserRuleContext.class)) {
      if (node instanceof ReferenceContext reference) {
        names.add(Tokens.name(Iterables.getLast(reference.name())));
      } else if (node instanceof NamesContext list) {
        names.addAll(Tokens.names(list));
      } else if (node instanceof FileColumnContext column) {
        names.add(Tokens.name(column.name()));
      } else if (node instanceof ChangedColumnContext column) {
        names.add(Tokens.name(column.last));
      }
    }
    return names;
  }

  /** The key of the table that an option names. A string is taken as an unquoted name. */
  private static String tableOf(StatementText text, OptionContext option) {
    OptionValueContext value = option.optionValue();
    if (value == null) {
      throw SyntaxErrors.error(
          option.getStart(), ErrorCode.SYNTAX, "REJECTS needs the name of a table");
    }
    String name =
        value.STRING() == null ? optionValue(value) : optionValue(value).toUpperCase(Locale.ROOT);
    return QualifiedNames.key(
        option.schema == null ? text.schema() : Tokens.name(option.schema), name);
  }

  public static <T> void put(
      Map<String, T> options, String name, T value, ParserRuleContext option) {
    if (options.put(name.toUpperCase(Locale.ROOT), value) != null) {
      throw SyntaxErrors.error(option.getStart(), ErrorCode.SYNTAX, name + " is given twice");
    }
  }

  public static String optionValue(@Nullable OptionValueContext value) {
    if (value == null) {
      return "TRUE";
    } else if (value.STRING() != null) {
      return Tokens.string(value.STRING());
    }
    return value.name() != null
        ? Tokens.name(value.name())
        : value.getText().toUpperCase(Locale.ROOT);
  }
}
