package dev.coppice.cli.prompt;

import dev.coppice.cli.shell.ShellCommand;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine whether Enter ends the entry, and which word Tab is to complete. */
final class EntryParser implements Parser {
  @Override
  public ParsedLine parse(String entry, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && ShellCommand.split(entry).unfinished().isPresent()) {
      throw new EOFError(-1, -1, "the statement is unfinished");
    }
    return TypedWord.at(entry, cursor);
  }

  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }
}
