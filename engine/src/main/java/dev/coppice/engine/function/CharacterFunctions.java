package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.language.Soundex;

/** Functions that count, change or encode the characters of a text. */
final class CharacterFunctions extends Functions.Family {
  CharacterFunctions() {
    defineMeasure("LENGTH", Utf8::length);
    alias("CHAR_LENGTH", "LENGTH");
    alias("CHARACTER_LENGTH", "LENGTH");
    defineMeasure("OCTET_LENGTH", Utf8::byteCount);
    alias("LENGTHB", "OCTET_LENGTH");
    defineMeasure("ASCII", text -> text.isEmpty() ? 0 : text.first(1).toString().codePointAt(0));
    define("CHR", COUNT)
        .returning(DataType.TEXT)
        .as(in -> in.mapToString(row -> character(in.longs(0)[row])));

    defineChange("UPPER", Utf8::toUpperCase);
    alias("UCASE", "UPPER");
    defineChange("LOWER", Utf8::toLowerCase);
    alias("LCASE", "LOWER");
    defineChange("INITCAP", CharacterFunctions::capitalized);
    text("REVERSE")
        .with(NEVER_FAILS)
        .as(in -> in.mapToString(row -> new StringBuilder(in.string(0, row)).reverse().toString()));
    text("SOUNDEX").as(in -> in.mapToString(row -> sound(in.string(0, row))));
    text("TRANSLATE", PRINTABLE, PRINTABLE).as(CharacterFunctions::translate);
    text("MD5").with(NEVER_FAILS).as(CharacterFunctions::md5);
  }

  private void defineMeasure(String name, ToIntFunction<Utf8> measure) {
    define(name, PRINTABLE)
        .with(NEVER_FAILS)
        .returning(DataType.INTEGER)
        .as(in -> in.mapToLong(row -> measure.applyAsInt(in.text(0, row))));
  }

  private void defineChange(String name, UnaryOperator<Utf8> change) {
    define(name, PRINTABLE)
        .with(NEVER_FAILS)
        .returning(TextFunctions::typeOfAll)
        .as(in -> in.mapToText(row -> change.apply(in.text(0, row))));
  }

  private static String character(long code) {
    if (code < 0
        || code > Character.MAX_CODE_POINT
        || (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE)) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          "CHR takes the code point of a Unicode character, not " + code);
    }
    return Character.toString((int) code);
  }

  private static Utf8 capitalized(Utf8 text) {
    StringBuilder out = new StringBuilder();
    boolean inWord = false;
    for (int character : text.toString().codePoints().toArray()) {
      out.appendCodePoint(
          inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
      inWord = Character.isLetterOrDigit(character);
    }
    return Utf8.of(out.toString());
  }

  /** Only the letters A to Z have a sound. */
  private static String sound(String text) {
    return Soundex.US_ENGLISH.soundex(text.replaceAll("[^A-Za-z]", ""));
  }

  private static Vector translate(KernelArguments in) {
    return in.writeText(
        (row, out) -> {
          long targets = in.text(1, row).byteCount();
          ProductLimit.MATCH_STEPS.check(in.text(0, row).byteCount() * targets);
          for (Utf8 rest = in.text(0, row); !rest.isEmpty(); rest = rest.skip(1)) {
            int position = in.text(1, row).positionOf(rest.first(1), 1, 1);
            (position == 0 ? rest : in.text(2, row).skip(position - 1)).first(1).appendTo(out);
          }
        });
  }

  private static Vector md5(KernelArguments in) {
    try {
      MessageDigest md5 = MessageDigest.getInstance("MD5");
      HexFormat hex = HexFormat.of();
      return in.mapToString(row -> hex.formatHex(md5.digest(in.string(0, row).getBytes(UTF_8))));
    } catch (NoSuchAlgorithmException e) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED, "MD5 is switched off in this JVM's security providers");
    }
  }
}
