package dev.coppice.planner.parse.grammar;

import com.google.common.collect.Lists;
import dev.coppice.planner.parse.grammar.CoppiceParser.CallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.EscapedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the name of a function call, and finds the arguments that are keywords and no columns. */
public final class CallSyntax {
  /** JDBC writes it before a unit, as in SQL_TSI_DAY. */
  public static final String UNIT_PREFIX = "SQL_TSI_";

  private static final Set<String> TAKE_A_UNIT =
      Set.of(
          "DATE_TRUNC",
          "DATE_PART",
          "DATEDIFF",
          "DATE_DIFF",
          "DATEADD",
          "TIMESTAMPADD",
          "TIMESTAMPDIFF");

  private static final Pattern UNIT =
      Pattern.compile(
          "(YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|(MILLI|MICRO)?SECOND|DECADE)S?|CENTURY|DOW|DOY|ISODOW|ISOYEAR|EPOCH");

  private CallSyntax() {}

  public static String functionOf(CallContext call) {
    NameContext name = call.functionName().name();
    return (call.owner == null ? "" : Tokens.name(call.owner) + ".")
        + (name == null ? Tokens.word(call.functionName().getStart()) : Tokens.name(name));
  }

  /** Whether what looks like a column is a unit, as DAY is in {@code DATEADD(DAY, 1, d)}. */
  public static boolean isUnit(ReferenceContext word) {
    return word.name().size() == 1
        && ParseTrees.around(word, CallContext.class)
            .filter(call -> TAKE_A_UNIT.contains(functionOf(call)) && call.expressions() != null)
            .filter(call -> ParseTrees.bare(call.expressions().expression(0)).equals(word))
            .isPresent()
        && UNIT.matcher(Tokens.name(word.name(0))).matches();
  }

  /** Whether what looks like a column is the type of CONVERT, or a unit such as SQL_TSI_DAY. */
  public static boolean isEscapeKeyword(ReferenceContext word) {
    return ParseTrees.around(word, CallContext.class)
        .filter(call -> call.getParent() instanceof EscapedContext && call.expressions() != null)
        .filter(
            call -> {
              int position =
                  Lists.transform(call.expressions().expression(), ParseTrees::bare).indexOf(word);
              return switch (functionOf(call)) {
                case "CONVERT" -> position == 1;
                case "TIMESTAMPADD", "TIMESTAMPDIFF" ->
                    position == 0 && Tokens.words(word).startsWith(UNIT_PREFIX);
                default -> false;
              };
            })
        .isPresent();
  }
}
