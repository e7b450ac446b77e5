package dev.coppice.cli.prompt;

import dev.coppice.cli.catalog.CatalogNames;
import dev.coppice.cli.catalog.TableName;
import dev.coppice.cli.output.DisplayText;
import dev.coppice.cli.shell.CommandType;
import dev.coppice.planner.parse.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers what may stand at the cursor. The catalog is read at each Tab, so it is never stale. */
final class SqlCompleter implements Completer {
  private static final String NAME = "(?:" + TableName.PART + ")";
  private static final Pattern QUALIFIER = Pattern.compile("(" + NAME + ")\\.\\z");
  private static final Pattern BEFORE_TABLE =
      Pattern.compile(
          "(?i)(?:\\b(?:FROM|JOIN|INTO|UPDATE|TABLE|VIEW|COPY)|^\\s*(?:DESC(?:RIBE)?|[.\\\\](?!plan)\\w+))\\s+\\z");

  /** A name that may be a table's, and the word after it, which may be its alias. */
  private static final Pattern MENTION =
      Pattern.compile("(?i)((?:" + NAME + "\\.)?" + NAME + ")(?=\\s+(?:AS\\s+)?(" + NAME + ")|)");

  private static final List<String> COMMANDS = List.of("DESCRIBE", "EXIT", "PROMPT", "WHENEVER");

  private final CatalogNames catalog;

  SqlCompleter(CatalogNames catalog) {
    this.catalog = catalog;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    TypedWord typed = (TypedWord) line;
    try {
      for (String text : offers(typed)) {
        boolean goesOn =
            text.endsWith("(") || text.endsWith(".") || typed.kind() == TypedWord.Kind.FILE;
        candidates.add(new Candidate(text, text, null, null, null, null, !goesOn));
      }
    } catch (IOException | InvalidPathException | SQLException e) {
      // Nothing is offered, and running the statement will say what is wrong.
    }
  }

  /** Those that start as the word does, and are safe to show. */
  private List<String> offers(TypedWord typed) throws IOException, SQLException {
    String word = typed.word();
    List<String> all =
        switch (typed.kind()) {
          case COMMAND -> CommandType.dotted();
          case FILE -> files(word);
          case SQL -> words(typed);
          case PROSE -> List.of();
        };
    return all.stream()
        .filter(each -> startsWith(each, word) || startsWith(each, '"' + word))
        .filter(each -> each.chars().noneMatch(DisplayText::isControl))
        .distinct()
        .toList();
  }

  private static boolean startsWith(String text, String start) {
    return text.regionMatches(true, 0, start, 0, start.length());
  }

  private static List<String> files(String typed) throws IOException {
    String directory = typed.substring(0, typed.lastIndexOf('/') + 1);
    try (Stream<Path> files = Files.list(Path.of(directory))) {
      return files
          .map(each -> directory + each.getFileName() + (Files.isDirectory(each) ? "/" : ""))
          .toList();
    }
  }

  /** In the case that the word was begun in. */
  private List<String> words(TypedWord typed) throws SQLException {
    String before = typed.line().substring(0, typed.start());
    Matcher qualifier = QUALIFIER.matcher(before);
    List<String> words = new ArrayList<>();
    if (qualifier.find()) {
      String owner = TableName.folded(qualifier.group(1));
      addNames(columnsOf(typed.line(), owner::equals), "", words);
      addNames(catalog.tables(owner), "", words);
      if (words.isEmpty()) {
        // An alias in the select list is typed before the FROM that defines it.
        addNames(catalog.columns(), "", words);
      }
    } else if (BEFORE_TABLE.matcher(before).find()) {
      addNames(catalog.tables(), "", words);
      addNames(catalog.schemas(), ".", words);
    } else if (before.isBlank()) {
      words.addAll(COMMANDS);
      words.addAll(Script.keywords());
    } else {
      List<String> columns = columnsOf(typed.line(), any -> true);
      addNames(columns.isEmpty() ? catalog.columns() : columns, "", words);
      if (!typed.word().isEmpty()) {
        addNames(catalog.tables(), "", words);
        words.addAll(Script.keywords());
        catalog.functions().stream()
            .filter(each -> !Script.keywords().contains(each))
            .forEach(each -> words.add(each + "("));
      }
    }
    if (typed.word().chars().noneMatch(Character::isUpperCase)) {
      words.replaceAll(each -> each.startsWith("\"") ? each : each.toLowerCase(Locale.ROOT));
    }
    return words;
  }

  /** The columns of the tables in an entry whose name or alias passes a test. */
  private List<String> columnsOf(String entry, Predicate<String> isCalled) throws SQLException {
    Set<String> tables = Set.copyOf(catalog.tables());
    Set<TableName> mentioned = new LinkedHashSet<>();
    for (Matcher mention = MENTION.matcher(entry); mention.find(); ) {
      String alias = mention.group(2);
      TableName.parse(mention.group(1))
          .filter(table -> table.schema() != null || tables.contains(table.name()))
          .filter(
              table ->
                  isCalled.test(table.name())
                      || (alias != null && isCalled.test(TableName.folded(alias))))
          .ifPresent(mentioned::add);
    }
    List<String> columns = new ArrayList<>();
    for (TableName table : mentioned) {
      columns.addAll(catalog.columns(table));
    }
    return columns;
  }

  private static void addNames(List<String> names, String suffix, List<String> words) {
    for (String name : names) {
      words.add((name.matches("[A-Z_][A-Z\\d_$#]*") ? name : TableName.quoted(name)) + suffix);
    }
  }
}
