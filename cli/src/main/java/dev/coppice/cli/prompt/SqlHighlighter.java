package dev.coppice.cli.prompt;

import dev.coppice.cli.output.DisplayText;
import dev.coppice.cli.shell.ShellCommand;
import dev.coppice.planner.parse.Script;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours an entry by the engine's own tokens, unless NO_COLOR is set. */
final class SqlHighlighter implements Highlighter {
  private static final AttributedStyle PLAIN = AttributedStyle.DEFAULT;
  private static final AttributedStyle KEYWORD = PLAIN.bold().foreground(AttributedStyle.CYAN);

  private final boolean colored = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();

  @Override
  public AttributedString highlight(LineReader reader, String entry) {
    AttributedStringBuilder shown = new AttributedStringBuilder();
    int done = ShellCommand.of(entry).map(command -> command.word().length()).orElse(0);
    append(entry.substring(0, done), KEYWORD, shown);
    String rest = entry.substring(done);
    int at = 0;
    for (Script.Span span : Script.spans(rest)) {
      append(rest.substring(at, span.start()), PLAIN, shown);
      append(rest.substring(span.start(), span.end()), styleOf(span.kind()), shown);
      at = span.end();
    }
    append(rest.substring(at), PLAIN, shown);
    return shown.toAttributedString();
  }

  private static AttributedStyle styleOf(Script.Kind kind) {
    return switch (kind) {
      case KEYWORD -> KEYWORD;
      case STRING -> PLAIN.foreground(AttributedStyle.GREEN);
      case NUMBER -> PLAIN.foreground(AttributedStyle.MAGENTA);
      case COMMENT -> PLAIN.faint();
      case OTHER -> PLAIN;
    };
  }

  private void append(String text, AttributedStyle style, AttributedStringBuilder shown) {
    shown.style(colored ? style : PLAIN);
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      boolean isShown = character == '\n' || character == '\t' || !DisplayText.isControl(character);
      shown.append(isShown ? character : '\ufffd');
    }
  }
}
