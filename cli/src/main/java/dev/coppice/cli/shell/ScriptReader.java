package dev.coppice.cli.shell;

import dev.coppice.planner.parse.Script;
import dev.coppice.planner.parse.Script.Item;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a script's statements and commands one at a time, and can read ahead. */
public final class ScriptReader implements Closeable {
  private interface Opening {
    BufferedReader open() throws CommandException;
  }

  /** A longer text is split again only at a line that could end it, to keep the work linear. */
  private static final int SHORT_TEXT = 4_096;

  private final ScriptSource source;
  private final Opening opening;
  private final StringBuilder pending = new StringBuilder();
  private final Deque<Item> ready = new ArrayDeque<>();

  /** What was read ahead. A pipe cannot be read twice, and a file may change meanwhile. */
  private final StatementBacklog previewed = new StatementBacklog();

  private @Nullable BufferedReader lines;
  private boolean isAtEnd;
  private int linesRead;
  private int linesTaken;

  private ScriptReader(ScriptSource source, Opening opening) {
    this.source = source;
    this.opening = opening;
  }

  /** Errors call the script by this name. */
  public static ScriptReader of(String name, BufferedReader text) {
    return new ScriptReader(new ScriptSource(name, Path.of(""), List.of()), () -> text);
  }

  public static ScriptReader of(Path file) {
    return of(file, ScriptSource.PROMPT, 0);
  }

  static ScriptReader of(Path file, ScriptSource caller, int line) {
    return new ScriptReader(caller.call(file, line), () -> open(file));
  }

  static ScriptReader ofEntry(String text) {
    return new ScriptReader(ScriptSource.PROMPT, () -> new BufferedReader(new StringReader(text)));
  }

  ScriptSource source() {
    return source;
  }

  /** Null at the end. */
  @Nullable Item next() throws CommandException, IOException {
    return previewed.isEmpty() ? read() : previewed.remove();
  }

  /** The item after those that were handed out or previewed. {@link #next} will give it too. */
  @Nullable Item preview() throws CommandException, IOException {
    Item item = read();
    if (item != null) {
      previewed.add(item);
    }
    return item;
  }

  private @Nullable Item read() throws CommandException {
    if (lines == null) {
      lines = opening.open();
    }
    while (ready.isEmpty() && !isAtEnd) {
      String line = readLine(lines);
      isAtEnd = line == null;
      if (line == null || append(line)) {
        takeStatements();
      }
    }
    return ready.poll();
  }

  /** Adds a line to the pending text, and tells whether that is worth splitting. */
  private boolean append(String line) {
    boolean isShort = pending.length() < SHORT_TEXT;
    pending.append(line).append('\n');
    linesRead++;
    return isShort || line.strip().endsWith(";") || line.strip().equals("/");
  }

  /** Takes none while the last is unfinished. At the end of the script it needs no semicolon. */
  private void takeStatements() {
    Script script = ShellCommand.split(pending.toString());
    if (isAtEnd || script.unfinished().isEmpty()) {
      Stream.concat(script.statements().stream(), script.unfinished().stream())
          .forEach(
              each -> ready.add(new Item(each.text(), linesTaken + each.line(), each.column())));
      linesTaken = linesRead;
      pending.setLength(0);
    }
  }

  private static BufferedReader open(Path file) throws CommandException {
    try {
      return Files.newBufferedReader(file);
    } catch (IOException e) {
      throw new CommandException(
          "cannot read " + file + ": there is no such file, or no permission", e);
    }
  }

  private @Nullable String readLine(BufferedReader text) throws CommandException {
    try {
      return text.readLine();
    } catch (IOException e) {
      String reason =
          e instanceof CharacterCodingException ? "it is not UTF-8 text" : e.getMessage();
      throw new CommandException("cannot read " + source.name() + ": " + reason, e);
    }
  }

  @Override
  public void close() throws IOException {
    try (previewed) {
      if (lines != null) {
        lines.close();
      }
    }
  }
}
