package dev.coppice.cli.output;

import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
final class DisplayText {
  private DisplayText() {}

  /** Spells out control characters, which would break the row or command the terminal. */
  static String escaped(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      switch (character) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> {
          if (Character.isISOControl(character)) {
            shown.append("\\x%02x".formatted((int) character));
          } else {
            shown.append(character);
          }
        }
      }
    }
    return shown.toString();
  }

  /** The cells that escaped text fills: two for an ideograph or emoji, none for an accent. */
  static int width(String text) {
    return text.codePoints().map(WCWidth::wcwidth).sum();
  }
}
