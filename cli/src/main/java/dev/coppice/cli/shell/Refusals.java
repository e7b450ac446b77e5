package dev.coppice.cli.shell;

/** The error messages for commands that the shell does not support. */
final class Refusals {
  static final String NO_VARIABLES = "there are no variables, so write the value in the statement";

  private Refusals() {}

  static CommandException of(ShellCommand command) {
    if (command.type() == CommandType.UNKNOWN) {
      String nearest = CommandWords.suggestion(command.word(), CommandType.dotted());
      return new CommandException(
          "there is no command "
              + command.word()
              + (nearest.isEmpty() ? "; .help lists them" : nearest));
    }
    String wayOut =
        switch (command.name()) {
          case "SPOOL" -> "redirect the shell's output, or use COPY ... TO";
          case "DEFINE", "ACCEPT", "VARIABLE", "PRINT" -> NO_VARIABLES;
          case "COMPUTE" -> "use GROUP BY ROLLUP for totals";
          case "CONNECT", "DISCONNECT" ->
              "name the database on the command line, and use SET SCHEMA";
          default -> "take it out of the script";
        };
    return new CommandException(command.name() + " is not supported; " + wayOut);
  }

  /** COLUMN is ignored, unless it would hide a column or keep its value. */
  static void checkColumn(ShellCommand column) throws CommandException {
    for (String word : column.arguments().stream().skip(1).toList()) {
      String refused = CommandWords.among(word, "NOPRI[NT] NEW_V[ALUE] OLD_V[ALUE]").orElse(null);
      if (refused != null) {
        String wayOut =
            refused.equals("NOPRINT") ? "leave the column out of the query" : NO_VARIABLES;
        throw new CommandException("COLUMN ... %s is not supported; %s".formatted(refused, wayOut));
      }
    }
  }
}
