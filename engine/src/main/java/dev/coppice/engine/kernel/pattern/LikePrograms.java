package dev.coppice.engine.kernel.pattern;

import dev.coppice.engine.kernel.pattern.PatternProgram.Instruction;
import dev.coppice.engine.kernel.pattern.PatternProgram.Kind;
import dev.coppice.engine.kernel.text.LetterCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Turns a pattern of LIKE into a program. */
final class LikePrograms {
  static final int ANY_TEXT = -1;
  static final int ANY_CHARACTER = -2;

  private LikePrograms() {}

  /** Found when case is first ignored. */
  private static final class Capitals {
    /** Only the first two planes have scripts with cases. */
    private static final int PLANES_END = 0x20000;

    static final int[] ALL = find();

    private static int[] find() {
      IntStream.Builder capitals = IntStream.builder();
      for (int each = 0; each < PLANES_END; each++) {
        if (Character.toLowerCase(each) != each) {
          capitals.add(each);
        }
      }
      return capitals.build().toArray();
    }
  }

  /** Each element is a character, in lower case if case is ignored, or one of the wildcards. */
  static PatternProgram of(int[] elements, boolean ignoreCase) {
    // A program may match anywhere, so % at an end needs no instruction.
    int first = 0;
    int end = elements.length;
    while (first < end && elements[first] == ANY_TEXT) {
      first++;
    }
    while (end > 0 && elements[end - 1] == ANY_TEXT) {
      end--;
    }
    List<Instruction> code = new ArrayList<>();
    if (first == 0) {
      code.add(new Instruction(Kind.ASSERT, 1, PatternProgram.TEXT_START));
    }
    for (int at = first; at < end; at++) {
      int here = code.size();
      if (elements[at] == ANY_TEXT) {
        code.add(new Instruction(Kind.SPLIT, here + 1, here + 2));
        code.add(new Instruction(CharacterSet.ALL, here));
      } else {
        code.add(new Instruction(charactersOf(elements[at], ignoreCase), here + 1));
      }
    }
    if (end == elements.length) {
      code.add(new Instruction(Kind.ASSERT, code.size() + 1, PatternProgram.TEXT_END));
    }
    code.add(new Instruction(Kind.MATCH, 0, 0));
    return new PatternProgram(code, 0);
  }

  private static CharacterSet charactersOf(int element, boolean ignoreCase) {
    if (element == ANY_CHARACTER) {
      return CharacterSet.ALL;
    }
    IntStream capitals =
        ignoreCase
            ? Arrays.stream(Capitals.ALL).filter(each -> LetterCase.LOWER.of(each) == element)
            : IntStream.empty();
    return CharacterSet.of(IntStream.concat(IntStream.of(element), capitals));
  }
}
