package dev.coppice.engine.file.csv.read;

import java.util.regex.Pattern;

/** The kinds of line that exports have beside their rows. */
public enum NonDataLine {
  ASKED("by SKIP"),
  TITLE("above the header"),
  BLANK("blank"),
  NO_VALUES("only delimiters; NULL '' loads such rows"),
  RULE("underlining"),
  HEADER("the header again"),
  FOOTER("a footer"),
  TOTALS("totals");

  private static final Pattern RULES = Pattern.compile("[ ,;|+\\t]*+--[- ,;|+\\t]*+");

  private static final Pattern FOOTERS =
      Pattern.compile(
          "\\s*(([\\d,.]+|no) rows? selected\\.?|\\([\\d,.]+ rows?(\\(s\\))?( affected)?\\)"
              + "|Elapsed: [\\d:.]+|Completion time: \\S+|SQL> ?spool off;?)[\\s,;|]*",
          Pattern.CASE_INSENSITIVE);

  private final String description;

  NonDataLine(String description) {
    this.description = description;
  }

  public static boolean isRule(String line) {
    return RULES.matcher(line).matches();
  }

  public static boolean isFooter(String line) {
    return FOOTERS.matcher(line).matches();
  }

  @Override
  public String toString() {
    return description;
  }
}
