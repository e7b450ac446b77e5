package dev.coppice.engine.kernel.pattern;

import dev.coppice.engine.kernel.text.CodePoints;
import dev.coppice.engine.kernel.text.TextSearch;
import dev.coppice.engine.kernel.text.Utf8;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The characters that one step of a pattern takes. */
final class CharacterSet {
  private static final int ASCII = 128;

  static final CharacterSet NONE = ofRanges();
  static final CharacterSet ALL = ofRanges(0, Character.MAX_CODE_POINT);

  /** Ascending: the first character of each range, and the one after its last. */
  private final int[] edges;

  private final boolean[] ascii = new boolean[ASCII];

  /** The only character that it lacks, as {@code .} and {@code [^/]} have one. */
  private final @Nullable Utf8 soleStranger;

  private CharacterSet(int[] edges) {
    this.edges = edges;
    boolean lacksOne =
        edges.length == 4
            && edges[0] == 0
            && edges[1] < ASCII
            && edges[2] == edges[1] + 1
            && edges[3] > Character.MAX_CODE_POINT;
    soleStranger = lacksOne ? Utf8.of(Character.toString(edges[1])).withSlack() : null;
    for (int at = 0; at < edges.length && edges[at] < ASCII; at += 2) {
      Arrays.fill(ascii, edges[at], Math.min(ASCII, edges[at + 1]), true);
    }
  }

  /** Takes the first and the last character of each range, ascending. */
  static CharacterSet ofRanges(int... ends) {
    int[] edges = new int[ends.length];
    int count = 0;
    for (int at = 0; at < ends.length; at += 2) {
      if (count > 0 && edges[count - 1] == ends[at]) {
        count--;
      } else {
        edges[count++] = ends[at];
      }
      edges[count++] = ends[at + 1] + 1;
    }
    return new CharacterSet(Arrays.copyOf(edges, count));
  }

  static CharacterSet of(IntStream members) {
    return ofRanges(members.sorted().flatMap(each -> IntStream.of(each, each)).toArray());
  }

  boolean contains(int character) {
    return edgesUpTo(character) % 2 == 1;
  }

  /** Whether it has all the characters from one to another, or none of them. */
  boolean treatsAlike(int first, int last) {
    return edgesUpTo(first) == edgesUpTo(last);
  }

  /** Whether a member may start with this byte, which is unsigned. */
  boolean mayStartWith(int unit) {
    return unit < ASCII
        ? ascii[unit]
        : unit >= 0xC0 && edges.length > 0 && edges[edges.length - 1] > ASCII;
  }

  /** Its only member, if that is ASCII; else -1. */
  int soleByte() {
    return edges.length == 2 && edges[1] == edges[0] + 1 && edges[0] < ASCII ? edges[0] : -1;
  }

  /** The offset after the character at an offset, if that is a member; else -1. */
  int after(byte[] text, int at, int end) {
    if (at >= end) {
      return -1;
    } else if (text[at] >= 0) {
      return ascii[text[at]] ? at + 1 : -1;
    }
    int next = CodePoints.endOfCharacter(text, at, end);
    return contains(CodePoints.codePoint(text, at, next)) ? next : -1;
  }

  /** The offset after the members that follow one another from an offset on. */
  int afterAll(byte[] text, int from, int end) {
    if (soleStranger != null) {
      int found = TextSearch.findIn(soleStranger, text, from, end);
      return found < 0 ? end : found;
    }
    int at = from;
    for (int next = at; next >= 0; next = after(text, at, end)) {
      at = next;
      while (at < end && text[at] >= 0 && ascii[text[at]]) {
        at++;
      }
    }
    return at;
  }

  private int edgesUpTo(int character) {
    int found = Arrays.binarySearch(edges, character);
    return found >= 0 ? found + 1 : ~found;
  }
}
