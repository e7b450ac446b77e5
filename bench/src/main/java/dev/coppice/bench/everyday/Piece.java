package dev.coppice.bench.everyday;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A named piece of work: the statements to time, and those that prepare and check them. */
record Piece(String name, Map<Part, List<String>> statements) {
  enum Part {
    /** Once, before all runs. */
    SETUP,
    /** Before each run. */
    BEFORE,
    TIMED,
    /** After the last run. Its last answer is compared, or else that of the timed part. */
    CHECK
  }

  private static final Pattern HEADING =
      Pattern.compile("-- (?:name: (\\S+)|(setup|before|timed|check))");
  private static final Pattern SPELLINGS = Pattern.compile("(?s)\\$\\{(.*?)=>(.*?)}");
  private static final Splitter STATEMENTS =
      Splitter.onPattern("(?m);$").trimResults().omitEmptyStrings();

  /** Reads pieces in the form that docs/internals/benchmark-method.md describes. */
  static List<Piece> parse(String text) {
    List<Piece> pieces = new ArrayList<>();
    Map<Part, List<String>> statements = new EnumMap<>(Part.class);
    for (String section : Splitter.onPattern("(?m)^(?=" + HEADING + "$)").split(text)) {
      Matcher heading = HEADING.matcher(section);
      if (heading.lookingAt()) {
        Part part = Part.TIMED;
        if (heading.group(1) == null) {
          part = Part.valueOf(heading.group(2).toUpperCase(Locale.ROOT));
        } else {
          statements = new EnumMap<>(Part.class);
          pieces.add(new Piece(heading.group(1), statements));
        }
        statements.put(part, STATEMENTS.splitToList(section.substring(heading.end())));
      }
    }
    return pieces;
  }

  /** A part's statements as one engine spells them. */
  List<String> sql(Part part, boolean forDuckDb) {
    return statements.getOrDefault(part, List.of()).stream()
        .map(sql -> SPELLINGS.matcher(sql).replaceAll(forDuckDb ? "$2" : "$1"))
        .toList();
  }
}
