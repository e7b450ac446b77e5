package dev.coppice.engine.kernel.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.vector.TextVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The backtracker and the DFA must agree with the search of RE2/J, whose programs they run. */
class RegularExpressionTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "a",
          "b",
          "ab",
          "k",
          "é",
          "É",
          "😀",
          " ",
          "\\n",
          ".",
          ".",
          "[ab]",
          "[^a]",
          "[^é ]",
          "\\w",
          "\\W",
          "\\s",
          "\\d",
          "\\pL",
          "\\p{Lu}",
          "[à-ü]",
          "[^\\s\\S]",
          "abaabbaab",
          "^",
          "$",
          "\\b",
          "\\B",
          "\\A",
          "\\z",
          "()");
  private static final List<String> REPEATS =
      List.of("", "", "", "", "*", "*", "+", "+", "?", "*?", "+?", "??", "{2}", "{1,3}", "{2,}");
  private static final List<String> FLAGS = List.of("", "", "", "(?i)", "(?s)", "(?m)", "(?U)");

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  void findsTheSameMatchesAndGroups() {
    for (int trial = 0; trial < Integer.getInteger("patterns", 1200); trial++) {
      RandomTexts texts =
          new RandomTexts(random, trial % 2 == 0 ? "aab" : "aaabbA 1\néÉ😀kK\u212A");
      String source = pick(FLAGS) + pattern(3);
      Pattern theirs = Pattern.compile(source);
      RegularExpression ours = new RegularExpression(source, "");
      List<String> rows = texts.draw(ProgramDfa.LEAST_ROWS, trial % 50 == 0 ? 80 : 9);
      TextVector plain = RandomTexts.plain(rows);
      for (int row = 0; row < 12; row++) {
        int skipped = row % 4 == 0 ? random.nextInt(3) : 0;
        assertThat(matchesOf(ours.in(Utf8.at(plain, row), 1 + skipped), theirs.groupCount()))
            .as("%s in '%s' after %s", source, rows.get(row), skipped)
            .isEqualTo(matchesOf(theirs, rows.get(row), skipped));
      }
      long[] expected =
          rows.stream().mapToLong(row -> theirs.matcher(row).find() ? 1 : 0).toArray();
      assertThat(ours.matchAll(trial % 3 == 0 ? plain : texts.compressed(rows)))
          .as("%s in %s", source, rows)
          .isEqualTo(expected);
    }
  }

  @Test
  void aPatternWithTooManyStatesStillGetsItsAnswers() {
    String source = "a[ab]{12}$";
    RandomTexts texts = new RandomTexts(random, "ab");
    RegularExpression ours = new RegularExpression(source, "");
    Pattern theirs = Pattern.compile(source);
    for (int batch = 0; batch < 3; batch++) {
      List<String> rows = texts.draw(200, 40);
      assertThat(ours.matchAll(texts.compressed(rows)))
          .isEqualTo(rows.stream().mapToLong(row -> theirs.matcher(row).find() ? 1 : 0).toArray());
    }
  }

  @Test
  void moreChoicesThanTheBacktrackerKeepsLeaveTheGroupsRight() {
    Matches matches =
        new RegularExpression("^(?:(é)|(b))*(c)", "").in(Utf8.of("éb".repeat(9000) + "c"), 1);
    assertThat(matches.advance(1)).isTrue();
    assertThat(
            List.of(
                matches.position(1, false), matches.position(2, false), matches.position(3, true)))
        .containsExactly(17_999, 18_000, 18_002);
  }

  @Test
  void aGroupThatIsRepeatedNoTimesTakesNoPart() {
    Matches matches = new RegularExpression("b(a){0}", "").in(Utf8.of("ab"), 1);
    assertThat(matches.advance(1)).isTrue();
    assertThat(matches.group(1)).isNull();
  }

  private static List<Integer> matchesOf(Matches matches, int groups) {
    List<Integer> positions = new ArrayList<>();
    while (matches.advance(1)) {
      for (int group = 0; group <= groups; group++) {
        positions.addAll(List.of(matches.position(group, false), matches.position(group, true)));
      }
    }
    return positions;
  }

  private static List<Integer> matchesOf(Pattern pattern, String text, int skipped) {
    List<Integer> positions = new ArrayList<>();
    if (skipped > text.codePointCount(0, text.length())) {
      return positions;
    }
    Matcher matcher = pattern.matcher(text);
    for (int from = text.offsetByCodePoints(0, skipped);
        from <= text.length() && matcher.find(from); ) {
      for (int group = 0; group <= pattern.groupCount(); group++) {
        for (int at : new int[] {matcher.start(group), matcher.end(group)}) {
          positions.add(at < 0 ? 0 : text.codePointCount(0, at) + 1);
        }
      }
      from =
          matcher.end() > matcher.start()
              ? matcher.end()
              : (text + " ").offsetByCodePoints(matcher.end(), 1);
    }
    return positions;
  }

  private String pattern(int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int parts = random.nextInt(1, 4); parts > 0; parts--) {
      int kind = random.nextInt(depth == 0 ? 6 : 9);
      pattern.append(kind < 6 ? pick(ATOMS) : (kind == 6 ? "(?:" : "(") + pattern(depth - 1) + ")");
      pattern.append(pick(REPEATS)).append(random.nextInt(7) == 0 ? "|" : "");
    }
    return pattern.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
