package dev.coppice.planner.parse;

import dev.coppice.planner.calcite.build.CallBuilder;
import dev.coppice.planner.calcite.build.EscapeBuilder;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.parse.grammar.CoppiceLexer;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words that the parser knows, for tools that list them. */
public final class Lexicon {
  /** The functions of JDBC's <code>{fn ...}</code> that work, by its families. */
  public static final String NUMERIC_ESCAPES =
      "ABS,ACOS,ASIN,ATAN,ATAN2,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,LOG10,MOD,PI,POWER,RADIANS,RAND,ROUND,SIGN,SIN,SQRT,TAN,TRUNCATE";

  public static final String STRING_ESCAPES =
      "ASCII,CHAR,CHAR_LENGTH,CHARACTER_LENGTH,CONCAT,INSERT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,OCTET_LENGTH,POSITION,REPEAT,REPLACE,RIGHT,RTRIM,SOUNDEX,SPACE,SUBSTRING,UCASE";
  public static final String DATE_ESCAPES =
      "CURDATE,CURRENT_DATE,CURRENT_TIMESTAMP,DAYNAME,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,EXTRACT,HOUR,MINUTE,MONTH,MONTHNAME,NOW,QUARTER,SECOND,TIMESTAMPADD,TIMESTAMPDIFF,WEEK,YEAR";
  public static final String SYSTEM_ESCAPES = "IFNULL,USER";

  private Lexicon() {}

  /** All keywords, reserved or not, in alphabetical order. */
  public static List<String> keywords() {
    return IntStream.rangeClosed(1, CoppiceLexer.VOCABULARY.getMaxTokenType())
        .mapToObj(CoppiceLexer.VOCABULARY::getLiteralName)
        .filter(literal -> literal != null && literal.matches("'\\w+'"))
        .map(literal -> literal.replace("'", ""))
        .sorted()
        .toList();
  }

  /** The functions that the planner builds itself, and that so are not in the library. */
  public static List<FunctionDescription> functions() {
    return Stream.concat(CallBuilder.OWN_FUNCTIONS.stream(), CallTypes.forms().stream()).toList();
  }

  /** The type that <code>{fn CONVERT}</code> makes of a name such as VARCHAR. */
  public static Optional<DataType> conversionTarget(String jdbcType) {
    return Optional.ofNullable(EscapeBuilder.TYPES.get(jdbcType));
  }
}
