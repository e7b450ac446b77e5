package dev.coppice.engine.kernel.datetime;

import dev.coppice.engine.kernel.text.NlsParameters;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A format such as {@code YYYY-MM-DD HH24:MI}. {@link DateWriter} and {@link DateReader} apply it.
 */
public final class DateMask {
  sealed interface Element {}

  /**
   * A field as one mask spells it.
   *
   * @param words those of the field, in the mask's case
   * @param padded whether it is filled to its width, as it is until FM
   * @param exact whether FX holds for it
   */
  record Field(MaskField field, int width, List<Utf8> words, boolean padded, boolean exact)
      implements Element {}

  /** TH after a field: the ending of 1st, 2nd, 3rd or 4th. */
  record Ordinal(MaskField field, List<Utf8> endings) implements Element {}

  /** Quoted text or punctuation. Only punctuation that is not under FX is read leniently. */
  record Fixed(Utf8 text, boolean exact) implements Element {}

  private static final Pattern ELEMENT =
      Pattern.compile(
          Arrays.stream(MaskField.values())
                  .map(field -> field.name().replace('_', ','))
                  .collect(Collectors.joining("|", "(?<field>[AP]\\.M\\.|", ")"))
              + "(?<width>(?<=FF)[1-9])?(?<ordinal>TH)?|(?<switch>F[MX])|\"(?<quoted>[^\"]*)\"|X(?=FF)|[\\s\\p{Punct}&&[^\"]]+",
          Pattern.CASE_INSENSITIVE);

  /** The runs of fields in which each counts within those before it. */
  private static final Pattern CHRONOLOGICAL =
      Pattern.compile(
          "(S?YYYY|RRRR)( Q| WW|( Q)? MM( DD~)?| DDD~)?|IYYY( IW)?|J~"
              .replace("~", "( HH24( MI( SS( FF)?)?)?)?"));

  final String mask;
  final List<Element> elements = new ArrayList<>();

  public DateMask(String mask) {
    ProductLimit.MASK_LENGTH.check(mask.length());
    this.mask = mask;
    boolean padded = true;
    boolean exact = false;
    Matcher matcher = ELEMENT.matcher(mask);
    for (int at = 0; at < mask.length(); at = matcher.end()) {
      if (!matcher.region(at, mask.length()).lookingAt()) {
        throw new CoppiceException(
            ErrorCode.INVALID_DATE_MASK,
            "the date mask %s is not understood from %s on; use fields such as YYYY, MM, MON, DD, HH24, MI and SS, punctuation and \"quoted text\""
                .formatted(Values.toSql(mask), Values.toSql(mask.substring(at))));
      }
      if (matcher.group("field") != null) {
        addField(matcher, padded, exact);
      } else if (matcher.group("switch") != null) {
        padded ^= matcher.group().equalsIgnoreCase("FM");
        exact ^= matcher.group().equalsIgnoreCase("FX");
      } else if (matcher.group("quoted") != null) {
        elements.add(new Fixed(Utf8.of(matcher.group("quoted")), true));
      } else {
        Utf8 text = Utf8.of(matcher.group().equalsIgnoreCase("X") ? "." : matcher.group());
        elements.add(new Fixed(text, exact));
      }
    }
  }

  private void addField(Matcher matcher, boolean padded, boolean exact) {
    String name = matcher.group("field");
    MaskField field =
        MaskField.valueOf(name.replace(".", "").replace(',', '_').toUpperCase(Locale.ROOT));
    List<String> words = name.contains(".") ? List.of("A.M.", "P.M.") : field.words();
    int width =
        matcher.group("width") == null ? field.width : Integer.parseInt(matcher.group("width"));
    elements.add(new Field(field, width, inCaseOf(name, words), padded, exact));
    if (matcher.group("ordinal") != null) {
      String model = name.equals(field.name()) ? "TH" : "th";
      elements.add(new Ordinal(field, inCaseOf(model, List.of("TH", "ST", "ND", "RD"))));
    }
  }

  /** {@code MON} gives JAN, {@code Mon} Jan and {@code mon} jan. */
  private static List<Utf8> inCaseOf(String model, List<String> words) {
    return words.stream()
        .map(
            word -> {
              int capitals =
                  Character.isLowerCase(model.charAt(0))
                      ? 0
                      : Character.isLowerCase(model.charAt(1)) ? 1 : word.length();
              return Utf8.of(
                  word.substring(0, capitals) + word.substring(capitals).toLowerCase(Locale.ROOT));
            })
        .toList();
  }

  Stream<Field> fields() {
    return elements.stream().filter(Field.class::isInstance).map(Field.class::cast);
  }

  /** Refuses a language other than English, if the mask has names. */
  public DateMask under(NlsParameters parameters) {
    if (!parameters.isEnglish() && fields().anyMatch(each -> !each.words.isEmpty())) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "months and days have only their English names; leave out NLS_DATE_LANGUAGE");
    }
    return this;
  }

  /** Whether it writes texts that sort as their timestamps do. */
  public boolean keepsOrder() {
    return fields().allMatch(Field::padded)
        && CHRONOLOGICAL
            .matcher(fields().map(each -> each.field.name()).collect(Collectors.joining(" ")))
            .matches();
  }

  /** The day, month, quarter or year within which its text is constant; none if it has a time. */
  public Optional<TruncationUnit> finestUnit() {
    return fields().anyMatch(each -> each.field.isTime())
        ? Optional.empty()
        : fields().map(each -> each.field.unit()).max(Comparator.naturalOrder());
  }

  /** The texts of some timestamps. */
  public TextVector write(LongVector timestamps) {
    return DateWriter.write(this, timestamps);
  }
}
