package dev.coppice.planner.parse.grammar;

import com.google.common.primitives.Ints;
import dev.coppice.planner.parse.grammar.CoppiceParser.DataTypeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** The names of the types, with their synonyms. */
public final class TypeNames {
  private static final int DOUBLE_BITS = 53;

  private static final Set<String> UNSUPPORTED =
      Set.of("TIME TIMESTAMPTZ INTERVAL BLOB RAW BINARY VARBINARY BYTEA LONG JSON UUID".split(" "));

  private TypeNames() {}

  public static DataType resolve(DataTypeContext type) {
    return Tokens.position(type).locate(() -> typeOf(type));
  }

  private static DataType typeOf(DataTypeContext type) {
    String name = Tokens.words(type.typeName());
    return switch (name) {
      case "BOOLEAN", "BOOL" -> plain(DataType.BOOLEAN, type);
      case "SMALLINT", "TINYINT", "INT2" -> plain(DataType.SMALLINT, type);
      case "INTEGER", "INT", "INT4" -> plain(DataType.INTEGER, type);
      case "BIGINT", "INT8" -> plain(DataType.BIGINT, type);
      case "NUMBER", "DECIMAL", "DEC", "NUMERIC" -> decimal(type);
      case "DOUBLE",
          "DOUBLE PRECISION",
          "REAL",
          "FLOAT4",
          "FLOAT8",
          "BINARY_DOUBLE",
          "BINARY_FLOAT" ->
          plain(DataType.DOUBLE, type);
      // Oracle's FLOAT(126) is a decimal with more digits than a DOUBLE has.
      case "FLOAT" ->
          withoutScale(
              type.precision != null && number(type.precision) > DOUBLE_BITS
                  ? DataType.NUMBER
                  : DataType.DOUBLE,
              type);
      case "CHAR", "CHARACTER", "NCHAR" -> DataType.character(length(type, 1));
      case "VARCHAR", "VARCHAR2", "NVARCHAR", "NVARCHAR2", "CHARACTER VARYING", "CHAR VARYING" ->
          DataType.varchar(length(type, 0));
      case "TEXT", "STRING", "CLOB", "NCLOB" -> plain(DataType.TEXT, type);
      case "TIMESTAMP", "DATETIME" -> timestamp(type);
      default -> plain(DataType.of(kindNamed(name)), type);
    };
  }

  /** A type with no synonym and no parameter needs no case above. */
  private static TypeKind kindNamed(String name) {
    List<String> usual = new ArrayList<>(List.of("VARCHAR2", "TEXT"));
    TypeKind.ofColumns().forEach(kind -> usual.add(kind.name()));
    if (usual.contains(name)) {
      return TypeKind.valueOf(name);
    } else if (UNSUPPORTED.contains(name)) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED, "the type %s is not supported".formatted(name));
    }
    throw invalid("there is no type " + name + NameSuggestions.suggestion(name, usual));
  }

  private static DataType plain(DataType result, DataTypeContext type) {
    if (type.precision != null) {
      throw invalid("%s takes no length or precision".formatted(result));
    }
    return withoutScale(result, type);
  }

  private static DataType withoutScale(DataType result, DataTypeContext type) {
    if (type.scale != null || type.anyPrecision != null) {
      throw invalid("%s is not a type".formatted(Tokens.words(type)));
    }
    return result;
  }

  private static DataType decimal(DataTypeContext type) {
    if (type.precision == null && type.scale == null) {
      return DataType.NUMBER;
    }
    int scale = type.scale == null ? 0 : number(type.scale);
    return DataType.decimal(
        type.precision == null ? DataType.MAX_PRECISION : number(type.precision),
        type.minus == null ? scale : -scale);
  }

  private static DataType timestamp(DataTypeContext type) {
    if (type.precision != null && number(type.precision) > DataType.SECOND_PLACES) {
      throw invalid("a TIMESTAMP holds microseconds, so its precision is at most 6");
    }
    return withoutScale(
        type.precision == null ? DataType.TIMESTAMP : DataType.timestamp(number(type.precision)),
        type);
  }

  private static int length(DataTypeContext type, int otherwise) {
    if (type.scale != null
        || type.anyPrecision != null
        || (type.precision != null && number(type.precision) == 0)) {
      throw invalid(
          "%s is not a type: give one length, of 1 or more".formatted(Tokens.words(type)));
    }
    return type.precision == null ? otherwise : number(type.precision);
  }

  public static int number(Token digits) {
    Integer number = Ints.tryParse(digits.getText());
    if (number == null) {
      throw invalid(digits.getText() + " is too large for a length or a precision");
    }
    return number;
  }

  private static CoppiceException invalid(String message) {
    return new CoppiceException(ErrorCode.INVALID_TYPE, message);
  }

  private static final Set<String> CODE_POINT_ORDERS = Set.of("USING_NLS_COMP", "BINARY");

  /** The grammar calls this for each collation. */
  public static void requireCodePointOrder(NameContext collation) {
    if (!CODE_POINT_ORDERS.contains(Tokens.name(collation))) {
      throw SyntaxErrors.unsupported(
          collation.getStart(), "the collation " + Tokens.name(collation));
    }
  }
}
