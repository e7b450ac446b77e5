package dev.coppice.cli.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where statements come from.
 *
 * @param name what errors call it; null for the prompt
 * @param directory where {@code @@} looks
 * @param callers the places of the commands that led here, the nearest first
 */
record ScriptSource(@Nullable String name, Path directory, List<String> callers) {
  static final ScriptSource PROMPT = new ScriptSource(null, Path.of(""), List.of());

  /** The script that a line of this one calls. */
  ScriptSource call(Path file, int line) {
    List<String> chain = new ArrayList<>(callers);
    if (name != null) {
      chain.add(0, name + ", line " + line);
    }
    return new ScriptSource(file.toString(), file.resolveSibling(""), chain);
  }

  /** What goes before a message about a line, or a line and column. */
  String locate(String position) {
    return name == null ? "" : name + ", line " + position + ": ";
  }
}
