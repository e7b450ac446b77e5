package dev.coppice.cli.shell;

import dev.coppice.planner.parse.Script;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the shell's own commands.
 *
 * @param word its first word, as it was typed
 * @param rest all that follows the word
 */
public record ShellCommand(CommandType type, String word, String rest) {
  private static final Pattern WORD =
      Pattern.compile("@@?|!|/(?=[ \\t\\r]*+(?:\\n|\\z))|[.\\\\][A-Za-z?]++|[A-Za-z]++(?![\\w$#])");

  /** The statements of SQL whose first word is a command's too, and what may yet become one. */
  private static final Pattern SQL =
      Pattern.compile(
          "(?i)SET\\s++(?:SCHEMA|TRANSACTION|SESSION|ROLE|CONSTRAINTS?)\\b|START\\s++TRANSACTION\\b|(?:SET|START)\\s*+\\z");

  /** SQL*Plus asks for no semicolon after it. */
  private static final Pattern BARE_COMMIT =
      Pattern.compile("(?i)COMMIT(?=[ \\t\\r]*+(?:\\n|\\z))");

  private static final Pattern ARGUMENT = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"|(\\S++)");
  private static final Pattern CONTINUATION = Pattern.compile("[ \\t]-[ \\t\\r]*+(?:\\n|\\z)");

  /** Cuts a text into statements and commands. */
  public static Script split(String text) {
    return Script.split(text, ShellCommand::endOf);
  }

  /** The command that an item of a script is, or nothing if it is SQL. */
  public static Optional<ShellCommand> of(String text) {
    return startingAt(text, 0, text.length());
  }

  private static Optional<ShellCommand> startingAt(String text, int start, int end) {
    Matcher word = WORD.matcher(text).region(start, end);
    if (!word.lookingAt() || SQL.matcher(text).region(start, text.length()).lookingAt()) {
      return Optional.empty();
    }
    return CommandType.of(word.group())
        .map(type -> new ShellCommand(type, word.group(), text.substring(word.end(), end)));
  }

  private static int endOf(String text, int start) {
    int lineEnd = text.indexOf('\n', start);
    lineEnd = lineEnd < 0 ? text.length() : lineEnd;
    ShellCommand command = startingAt(text, start, lineEnd).orElse(null);
    if (command == null) {
      Matcher commit = BARE_COMMIT.matcher(text).region(start, text.length());
      return commit.lookingAt() ? commit.end() : Script.Commands.NONE;
    } else if (command.type == CommandType.PLAN && !command.rest.isBlank()) {
      // Its query ends as any other does.
      return Script.Commands.NONE;
    }
    boolean isFreeText = command.type == CommandType.PROMPT || command.type == CommandType.REMARK;
    return isFreeText ? lineEnd : endOfArguments(text, start);
  }

  /** At a semicolon, a comment, or the end of a line that no hyphen continues. */
  private static int endOfArguments(String text, int start) {
    Matcher continuation = CONTINUATION.matcher(text);
    char quote = 0;
    for (int at = start; at < text.length(); at++) {
      char character = text.charAt(at);
      if (continuation.region(at, text.length()).lookingAt()) {
        if (continuation.end() == text.length()) {
          return Script.Commands.UNFINISHED;
        }
        at = continuation.end() - 1;
      } else if (character == '\n') {
        return at;
      } else if (quote != 0) {
        quote = character == quote ? 0 : quote;
      } else if (character == '\'' || character == '"') {
        quote = character;
      } else if (character == ';'
          || (Character.isWhitespace(character) && text.startsWith("--", at + 1))) {
        return at;
      }
    }
    return text.length();
  }

  String name() {
    return type.inFull(word);
  }

  /** The words after the first, without their quotes. */
  List<String> arguments() {
    return ARGUMENT
        .matcher(CONTINUATION.matcher(rest).replaceAll(" "))
        .results()
        .map(each -> each.group(each.group(1) != null ? 1 : each.group(2) != null ? 2 : 3))
        .toList();
  }

  /** What follows the first argument, with blanks for all before it, so that it keeps its place. */
  String afterFirstArgument() {
    Matcher first = ARGUMENT.matcher(rest);
    int end = first.find() ? first.end() : 0;
    return (word + rest.substring(0, end)).replaceAll("[^\\n]", " ") + rest.substring(end);
  }

  /** The one argument that it takes. */
  String argument(String usage) throws CommandException {
    if (arguments().size() != 1) {
      throw misused(usage);
    }
    return arguments().get(0);
  }

  CommandException misused(String usage) {
    return new CommandException(("write it as " + name() + " " + usage).strip());
  }

  /** A path as it was typed, in which {@code ~/} is the user's home. */
  static Path path(String name) throws CommandException {
    try {
      return name.startsWith("~/")
          ? Path.of(System.getProperty("user.home"), name.substring(2))
          : Path.of(name);
    } catch (InvalidPathException e) {
      throw new CommandException(name + " is not the name of a file", e);
    }
  }

  /** The file of an {@code @}, {@code @@} or {@code .read}. */
  Path script(ScriptSource caller) throws CommandException {
    if (arguments().size() > 1) {
      throw new CommandException(
          "arguments to a script are not supported; put a file name that has blanks in quotes");
    }
    String name = argument("FILE");
    boolean hasExtension = name.lastIndexOf('.') > name.lastIndexOf('/');
    Path file = path(hasExtension || type == CommandType.READ ? name : name + ".sql");
    return type == CommandType.START_BESIDE ? caller.directory().resolve(file) : file;
  }
}
