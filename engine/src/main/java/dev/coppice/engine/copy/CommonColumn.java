package dev.coppice.engine.copy;

import com.google.common.base.CharMatcher;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.Link;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.Piece;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.Target;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import dev.coppice.storage.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A column of all the files that a name in FROM stands for.
 *
 * @param isGuessed whether some file has it as text, and it is read as something else
 * @param refusal why a statement cannot read it, if so
 * @param warning for a statement that reads it
 */
record CommonColumn(
    Column column,
    boolean isGuessed,
    @Nullable CoppiceException refusal,
    @Nullable String warning) {
  /** Of a column with more different numbers, it is not found out whether two are written alike. */
  private static final int MOST_COMPARED = 100_000;

  /**
   * With the type that is given, or else one that holds the values of all files and tells them
   * apart.
   */
  static CommonColumn of(
      String name,
      int place,
      @Nullable DataType given,
      List<Member> members,
      Options options,
      StatementControl control) {
    DataType type = DataType.NULL;
    CoppiceException refusal = null;
    List<FileColumn.Guess> guesses = new ArrayList<>();
    boolean isDeclared = false;
    for (Member member : members) {
      FileColumn own = member.columnAt(place);
      Folders.Folder folder = member.folders().get(place);
      DataType other = own != null ? own.type() : folder != null ? folder.type() : DataType.NULL;
      Optional<DataType> common = type.commonWith(other);
      isDeclared |= own != null && member.outline().format() != Formats.CSV;
      if (own != null && own.refusal() != null) {
        refusal = new CoppiceException(ErrorCode.UNSUPPORTED, own.refusal());
      } else if (common.isEmpty() && isDeclared && given == null && refusal == null) {
        refusal =
            new CoppiceException(
                ErrorCode.TYPE_MISMATCH,
                "%s: column %s is %s here, and %s in the files before; give it a type with the option TYPES"
                    .formatted(member.outline().file(), name, other, type));
      } else if (own != null && own.guess() != null) {
        guesses.add(own.guess());
      }
      type = common.orElse(DataType.TEXT);
    }
    String loss =
        given == null && type.isNumber() ? lossIn(guesses, place, members, options, control) : null;
    type = given != null ? given : loss != null || type.kind() == Kind.NULL ? DataType.TEXT : type;
    return new CommonColumn(
        new Column(name, type, true),
        given == null && !guesses.isEmpty() && !type.isText(),
        refusal,
        loss == null
            ? null
            : "column %s is read as text, as it has %s; the option TYPES can make it a number"
                .formatted(name, loss));
  }

  /** What would no longer be told apart as numbers; or null. */
  private static @Nullable String lossIn(
      List<FileColumn.Guess> guesses,
      int place,
      List<Member> members,
      Options options,
      StatementControl control) {
    Set<String> currencies = new TreeSet<>();
    long places = 0;
    long trimmed = 0;
    for (FileColumn.Guess guess : guesses) {
      currencies.addAll(guess.currencies());
      places |= guess.places();
      trimmed |= guess.trimmed();
    }
    if (currencies.size() > 1) {
      return "the currencies " + String.join(" and ", currencies);
    }
    return (places & trimmed) == 0 ? null : equalNumbersIn(place, members, options, control);
  }

  /** Reads the column again, to look for such as 6100.1 beside 6100.10. */
  private static @Nullable String equalNumbersIn(
      int place, List<Member> members, Options options, StatementControl control) {
    Map<String, String> spellings = new HashMap<>();
    for (Member member : members) {
      FileColumn own = member.columnAt(place);
      FileColumn.Guess guess = own == null ? null : own.guess();
      if (guess == null) {
        continue;
      }
      Outline file = member.outline();
      Target asText =
          new Target(
              "",
              file.columns().stream()
                  .map(each -> new Column(each.name(), DataType.TEXT, true))
                  .toList());
      int position = member.places().indexOf(place);
      try (RowReader reader =
          file.scan(options, asText, List.of(new Link(position, position)), control)) {
        for (Piece piece = reader.next(); piece != null; piece = reader.next()) {
          Vector texts = piece.rows().column(0);
          for (int row = 0; row < texts.size(); row++) {
            String digits =
                texts.get(row) instanceof String text ? digitsOf(text, guess.point()) : "";
            String value = CharMatcher.is('0').trimTrailingFrom(digits);
            String other =
                CharMatcher.anyOf("-0.").matchesAllOf(value)
                    ? null
                    : spellings.putIfAbsent(value, digits);
            if (other != null && !other.equals(digits)) {
              return "both %s and %s"
                  .formatted(
                      CharMatcher.is('.').trimTrailingFrom(other),
                      CharMatcher.is('.').trimTrailingFrom(digits));
            } else if (spellings.size() > MOST_COMPARED) {
              return "numbers with and without trailing zeros";
            }
          }
        }
      }
    }
    return null;
  }

  /** A number's sign and digits, always with a point. */
  private static String digitsOf(String number, char point) {
    String digits =
        CharMatcher.inRange('0', '9')
            .or(CharMatcher.is(point))
            .retainFrom(number)
            .replace(point, '.');
    return (CharMatcher.anyOf("-(\u2212").matchesAnyOf(number) ? "-" : "")
        + digits
        + (digits.contains(".") ? "" : ".");
  }
}
