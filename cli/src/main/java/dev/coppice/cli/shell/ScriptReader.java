package dev.coppice.cli.shell;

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
import org.jspecify.annotations.Nullable;

/** Reads a script's statements and commands one at a time, and can read ahead. */
public final class ScriptReader implements Closeable {
  private interface Opening {
    BufferedReader open() throws CommandException;
  }

  private final ScriptSource source;
  private final Opening opening;
  private final StatementBuffer buffer = new StatementBuffer();
  private final Deque<Item> ready = new ArrayDeque<>();

  /** What was read ahead. A pipe cannot be read twice, and a file may change meanwhile. */
  private final StatementBacklog previewed = new StatementBacklog();

  private @Nullable BufferedReader lines;
  private boolean isAtEnd;

  private ScriptReader(ScriptSource source, Opening opening) {
    this.source = source;
    this.opening = opening;
  }

  /** Errors call the script by this name. */
  public static ScriptReader of(String name, BufferedReader text) {
    return new ScriptReader(ScriptSource.named(name), () -> text);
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
      ready.addAll(line == null ? buffer.takeAll() : buffer.add(line));
    }
    return ready.poll();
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
