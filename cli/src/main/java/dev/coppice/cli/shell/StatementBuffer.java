package dev.coppice.cli.shell;

import dev.coppice.planner.parse.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects lines until they make whole statements. */
final class StatementBuffer {
  private final List<String> lines = new ArrayList<>();
  private int linesTaken;

  void add(String line) {
    lines.add(line);
  }

  boolean isEmpty() {
    return lines.isEmpty();
  }

  /** The statements so far, or none while the last of them lacks its semicolon. */
  List<SourceStatement> takeIfFinished() {
    Script script = split();
    return script.unfinished().isEmpty() ? take(script) : List.of();
  }

  /** The statements so far. The last needs no semicolon. */
  List<SourceStatement> takeAll() {
    return take(split());
  }

  private Script split() {
    return Script.split(String.join("\n", lines));
  }

  private List<SourceStatement> take(Script script) {
    List<SourceStatement> statements =
        Stream.concat(script.statements().stream(), script.unfinished().stream())
            .map(this::placed)
            .toList();
    linesTaken += lines.size();
    lines.clear();
    return statements;
  }

  private SourceStatement placed(Script.Piece piece) {
    String firstLine = piece.text().lines().findFirst().orElse("");
    int indent = Math.max(0, lines.get(piece.line() - 1).indexOf(firstLine));
    return new SourceStatement(piece.text(), linesTaken + piece.line(), indent + 1);
  }
}
