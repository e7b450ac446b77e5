package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;

import dev.coppice.engine.kernel.text.Characters;
import dev.coppice.engine.kernel.text.CodePoints;
import dev.coppice.engine.kernel.text.Digits;
import dev.coppice.engine.kernel.text.LetterCase;
import dev.coppice.engine.kernel.text.TextLengths;
import dev.coppice.engine.kernel.text.TextSearch;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.apache.commons.codec.language.Soundex;

/** Functions that count, change or encode the characters of a text. */
final class CharacterFunctions extends Functions.Family {
  CharacterFunctions() {
    defineMeasure("LENGTH", in -> in.result(TextLengths.inCharacters(in.texts(0))));
    alias("CHAR_LENGTH", "LENGTH");
    alias("CHARACTER_LENGTH", "LENGTH");
    defineMeasure("OCTET_LENGTH", in -> in.result(TextLengths.inBytes(in.texts(0))));
    alias("LENGTHB", "OCTET_LENGTH");
    defineMeasure("ASCII", in -> in.mapToLong(row -> firstCharacter(in.text(0, row))));
    define("CHR", COUNT)
        .returning(DataType.TEXT)
        .as(in -> in.mapToString(row -> character(in.longs(0)[row])));

    defineChange("UPPER", in -> in.result(LetterCase.UPPER.of(in.texts(0))));
    alias("UCASE", "UPPER");
    defineChange("LOWER", in -> in.result(LetterCase.LOWER.of(in.texts(0))));
    alias("LCASE", "LOWER");
    defineChange(
        "INITCAP", in -> in.rewriteText((row, out) -> capitalized(in.text(0, row)).appendTo(out)));
    text("REVERSE").with(NEVER_FAILS).as(in -> in.result(Characters.reversed(in.texts(0))));
    text("SOUNDEX").as(in -> in.mapToString(row -> sound(in.string(0, row))));
    text("TRANSLATE", PRINTABLE, PRINTABLE).as(CharacterFunctions::translate);
    text("MD5").with(NEVER_FAILS).as(CharacterFunctions::md5);
  }

  private void defineMeasure(String name, ScalarOverload.Kernel measure) {
    define(name, PRINTABLE).with(NEVER_FAILS).returning(DataType.INTEGER).as(measure);
  }

  private void defineChange(String name, ScalarOverload.Kernel change) {
    define(name, PRINTABLE).with(NEVER_FAILS).returning(TextFunctions::typeOfAll).as(change);
  }

  private static int firstCharacter(Utf8 text) {
    return text.isEmpty() ? 0 : CodePoints.codePoint(text.bytes(), text.from(), text.first(1).to());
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
    if (text.length() == text.byteCount()) {
      byte[] letters = Arrays.copyOfRange(text.bytes(), text.from(), text.to());
      for (int at = 0; at < letters.length; at++) {
        boolean inWord = at > 0 && Character.isLetterOrDigit(letters[at - 1] & 0xFF);
        letters[at] = (byte) (inWord ? LetterCase.LOWER : LetterCase.UPPER).of(letters[at] & 0xFF);
      }
      return Utf8.of(letters);
    }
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
    if (in.isConstantText(1)
        && in.texts(1).entries().isAscii()
        && in.texts(2).entries().isAscii()) {
      return in.result(Characters.translated(in.texts(0), in.text(1, 0), in.text(2, 0)));
    }
    return in.writeText(
        (row, out) -> {
          long targets = in.text(1, row).byteCount();
          ProductLimit.MATCH_STEPS.check(in.text(0, row).byteCount() * targets);
          for (Utf8 rest = in.text(0, row); !rest.isEmpty(); rest = rest.skip(1)) {
            int position = TextSearch.positionOf(in.text(1, row), rest.first(1), 1, 1);
            (position == 0 ? rest : in.text(2, row).skip(position - 1)).first(1).appendTo(out);
          }
        });
  }

  private static Vector md5(KernelArguments in) {
    try {
      MessageDigest md5 = MessageDigest.getInstance("MD5");
      byte[] hex = new byte[2 * md5.getDigestLength()];
      return in.writeText(
          (row, out) -> {
            Utf8 text = in.text(0, row);
            md5.update(text.bytes(), text.from(), text.byteCount());
            Digits.writeHex(md5.digest(), hex);
            out.append(hex, 0, hex.length);
          });
    } catch (NoSuchAlgorithmException e) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED, "MD5 is switched off in this JVM's security providers");
    }
  }
}
