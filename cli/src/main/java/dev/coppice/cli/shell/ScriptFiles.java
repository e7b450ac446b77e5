package dev.coppice.cli.shell;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds and reads the files that commands name. */
final class ScriptFiles {
  private ScriptFiles() {}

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
  static Path calledBy(ShellCommand command, ScriptSource caller) throws CommandException {
    if (command.arguments().size() > 1) {
      throw Refusals.ofScriptArguments();
    }
    String name = command.argument("FILE");
    boolean hasExtension = name.lastIndexOf('.') > name.lastIndexOf('/');
    Path file = path(hasExtension || command.verb() == Verb.READ ? name : name + ".sql");
    return command.verb() == Verb.START_BESIDE ? caller.directory().resolve(file) : file;
  }

  static BufferedReader open(Path file) throws CommandException {
    try {
      return Files.newBufferedReader(file);
    } catch (IOException e) {
      throw new CommandException(
          "cannot read " + file + ": there is no such file, or no permission", e);
    }
  }

  static @Nullable String readLine(BufferedReader text, ScriptSource source)
      throws CommandException {
    try {
      return text.readLine();
    } catch (CharacterCodingException e) {
      throw new CommandException("cannot read " + source.name() + ": it is not UTF-8 text", e);
    } catch (IOException e) {
      throw new CommandException("cannot read " + source.name() + ": " + e.getMessage(), e);
    }
  }
}
