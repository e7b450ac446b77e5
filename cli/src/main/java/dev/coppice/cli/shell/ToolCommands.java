package dev.coppice.cli.shell;

import static java.util.Objects.requireNonNull;

import dev.coppice.cli.catalog.Listings;
import dev.coppice.cli.output.DisplayText;
import dev.coppice.cli.output.OutputFormat;
import dev.coppice.cli.output.TextRows;
import dev.coppice.cli.plan.PageFile;
import dev.coppice.cli.plan.PlanPage;
import dev.coppice.engine.jdbc.LocatedConnection;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** The commands that show or set something, and leave the course of the script alone. */
record ToolCommands(
    Connection connection, StatementRunner runner, ShellSettings settings, Terminal terminal) {

  void execute(ShellCommand command) throws CommandException, IOException, SQLException {
    String rest = command.rest().strip();
    switch (command.type()) {
      case HELP -> say(help());
      case TABLES -> print(listings().tables(rest.isEmpty() ? "%" : command.argument("[PATTERN]")));
      case DESCRIBE -> print(rest.isEmpty() ? listings().tables("%") : listings().columns(rest));
      case INDEXES -> print(listings().indexes(rest));
      case PARTITIONS -> {
        if (rest.isEmpty()) {
          throw command.misused("TABLE");
        }
        print(listings().partitions(rest));
      }
      case PLAN -> plan(command);
      case FORMAT -> settings.setFormat(command.argument("table | csv | json"));
      case TIMING ->
          settings.setTiming(rest.isEmpty() ? !settings.timing() : ShellSettings.isOn(rest));
      case HEADERS -> settings.setHeading(ShellSettings.isOn(command.argument("on | off")));
      case SET -> settings.set(command);
      case SHOW -> show(command.argument("TABLES | USER"));
      case PROMPT -> say(DisplayText.escapedLines(rest));
      case COLUMN -> Refusals.checkColumn(command);
      case UNDEFINE -> settings.substitutions().expect();
      case REMARK, LAYOUT -> {}
      default -> throw Refusals.of(command);
    }
  }

  /** Prints what is no result. It stays out of CSV and JSON, which a program may be reading. */
  void say(String text) throws IOException {
    Writer out = isForPeople() ? terminal.out() : terminal.err();
    out.append(text).append('\n').flush();
  }

  private boolean isForPeople() {
    return settings.layout().format() == OutputFormat.TABLE;
  }

  private Listings listings() {
    return new Listings(connection, isForPeople());
  }

  private void print(TextRows rows) throws IOException, SQLException {
    settings.layout().print(rows, terminal.out(), terminal.outIsScreen());
    terminal.out().flush();
  }

  private void show(String subject) throws CommandException, IOException, SQLException {
    switch (CommandWords.among(subject, "TABLES USER ERR[ORS]").orElse("")) {
      case "TABLES" -> print(listings().tables("%"));
      case "USER" -> say("USER is \"" + DisplayText.escaped(connection.getSchema()) + '"');
      case "ERRORS" -> {} // They are those of stored programs, of which there are none.
      default ->
          throw new CommandException("SHOW " + subject + " is not supported; use TABLES or USER");
    }
  }

  private void plan(ShellCommand command) throws CommandException, IOException, SQLException {
    String query = command.afterFirstArgument();
    if (query.isBlank() || !command.arguments().get(0).matches("(?is).+\\.html?")) {
      throw command.misused("FILE.html QUERY");
    }
    Path path = ShellCommand.path(command.arguments().get(0));
    PageFile file = new PageFile(path, connection.unwrap(LocatedConnection.class).directory());
    try {
      file.check();
      file.write(PlanPage.of(query.stripIndent().strip(), analyze(query)));
    } catch (IOException e) {
      throw new CommandException("cannot write " + path + ": " + e.getMessage(), e);
    }
    say("Wrote " + DisplayText.escaped(path.toString()));
  }

  private String analyze(String query) throws IOException, SQLException {
    try {
      return runner.text("EXPLAIN ANALYZE FORMAT JSON\n" + query);
    } catch (SQLException e) {
      // The user did not write the first line.
      String message =
          ErrorReport.POSITION
              .matcher(String.valueOf(e.getMessage()))
              .replaceFirst(at -> "line " + (Integer.parseInt(at.group(1)) - 1) + ":$2: ");
      throw new SQLException(message, e.getSQLState(), e.getErrorCode(), e);
    }
  }

  private static String help() throws IOException {
    try (InputStream text = requireNonNull(ToolCommands.class.getResourceAsStream("help.txt"))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8).stripTrailing();
    }
  }
}
