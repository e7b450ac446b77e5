package dev.coppice.planner.parse;

import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.function.LibraryFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The functions and escapes that the parser knows, for tools that list them. */
public final class Lexicon {
  /** The functions of JDBC's <code>{fn ...}</code> that work, by its families. */
  public static final String NUMERIC_ESCAPES =
      "ABS,ACOS,ASIN,ATAN,ATAN2,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,LOG10,MOD,PI,POWER,RADIANS,RAND,ROUND,SIGN,SIN,SQRT,TAN,TRUNCATE";

  public static final String STRING_ESCAPES =
      "ASCII,CHAR,CHAR_LENGTH,CHARACTER_LENGTH,CONCAT,INSERT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,OCTET_LENGTH,POSITION,REPEAT,REPLACE,RIGHT,RTRIM,SOUNDEX,SPACE,SUBSTRING,UCASE";
  public static final String DATE_ESCAPES =
      "CURDATE,CURRENT_DATE,CURRENT_TIMESTAMP,DAYNAME,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,EXTRACT,HOUR,MINUTE,MONTH,MONTHNAME,NOW,QUARTER,SECOND,TIMESTAMPADD,TIMESTAMPDIFF,WEEK,YEAR";
  public static final String SYSTEM_ESCAPES = "IFNULL,USER";

  public static final String RANDOM_VALUE = "DBMS_RANDOM.VALUE";
  public static final ResolvedFunction RATIO = new LibraryFunction("RATIO_TO_REPORT", Set.of());

  /** Calls that the binder expands to other expressions, and that so are not in the library. */
  public static final List<FunctionDescription> OWN_FUNCTIONS =
      List.of(
          own("COALESCE", 1, Integer.MAX_VALUE, DataType.NULL),
          own("DECODE", 3, Integer.MAX_VALUE, DataType.NULL),
          own("DATE", 1, 1, DataType.DATE),
          own("IF", 3, 3, DataType.NULL),
          own("IFNULL", 2, 2, DataType.NULL),
          own("IIF", 3, 3, DataType.NULL),
          own("LNNVL", 1, 1, DataType.BOOLEAN),
          own("NEXTVAL", 1, 1, DataType.BIGINT),
          own("NULLIF", 2, 2, DataType.NULL),
          own("NVL", 2, 2, DataType.NULL),
          own("NVL2", 3, 3, DataType.NULL),
          own("RAND", 0, 0, DataType.DOUBLE),
          own("RANDOM", 0, 0, DataType.DOUBLE),
          own(RANDOM_VALUE, 0, 0, DataType.DOUBLE),
          own(RANDOM_VALUE, 2, 2, DataType.DOUBLE),
          FunctionDescription.ofAny(
              RATIO.sqlName(), FunctionDescription.Use.WINDOW, 1, 1, DataType.NULL));

  private Lexicon() {}

  private static FunctionDescription own(String name, int required, int most, DataType result) {
    return FunctionDescription.ofAny(name, FunctionDescription.Use.SCALAR, required, most, result);
  }

  /** The functions that the planner builds itself, and that so are not in the library. */
  public static List<FunctionDescription> functions() {
    return Stream.concat(OWN_FUNCTIONS.stream(), CallTypes.descriptions().stream()).toList();
  }

  /** The type that <code>{fn CONVERT}</code> makes of a name such as VARCHAR. */
  public static Optional<DataType> conversionTarget(String jdbcType) {
    return Optional.ofNullable(
        switch (jdbcType) {
          case "BIT", "BOOLEAN" -> DataType.BOOLEAN;
          case "TINYINT", "SMALLINT" -> DataType.SMALLINT;
          case "INTEGER" -> DataType.INTEGER;
          case "BIGINT" -> DataType.BIGINT;
          case "DECIMAL", "NUMERIC" -> DataType.NUMBER;
          case "REAL", "FLOAT", "DOUBLE" -> DataType.DOUBLE;
          case "CHAR", "VARCHAR", "LONGVARCHAR", "NCHAR", "NVARCHAR", "LONGNVARCHAR" ->
              DataType.TEXT;
          case "DATE" -> DataType.DATE;
          case "TIMESTAMP" -> DataType.TIMESTAMP;
          default -> null;
        });
  }
}
