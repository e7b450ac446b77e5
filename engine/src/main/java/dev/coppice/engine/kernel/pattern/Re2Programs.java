package dev.coppice.engine.kernel.pattern;

import com.google.re2j.Pattern;
import dev.coppice.engine.kernel.pattern.PatternProgram.Instruction;
import dev.coppice.engine.kernel.pattern.PatternProgram.Kind;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Copies the program that RE2/J compiled for a pattern, so that syntax and meaning stay its own. It
 * has no public way to that; the tests notice if another version keeps it differently.
 */
final class Re2Programs {
  private static final Field COMPILED = field("Pattern", "re2");
  private static final Field PROGRAM = field("RE2", "prog");
  private static final Field INSTRUCTIONS = field("Prog", "inst");
  private static final Field SIZE = field("Prog", "instSize");
  private static final Field START = field("Prog", "start");
  private static final Field OPERATION = field("Inst", "op");
  private static final Field NEXT = field("Inst", "out");
  private static final Field ARGUMENT = field("Inst", "arg");
  private static final Field RUNES = field("Inst", "runes");

  private static final int ALT = 1;
  private static final int CAPTURE = 3;
  private static final int EMPTY_WIDTH = 4;
  private static final int FAIL = 5;
  private static final int MATCH = 6;
  private static final int NOP = 7;

  private Re2Programs() {}

  static PatternProgram of(Pattern pattern) {
    try {
      Object program = PROGRAM.get(COMPILED.get(pattern));
      Object[] theirs = (Object[]) INSTRUCTIONS.get(program);
      List<Instruction> ours = new ArrayList<>();
      // The copies of a repeated class share its ranges, of which there may be hundreds.
      IdentityHashMap<int[], CharacterSet> classes = new IdentityHashMap<>();
      int size = SIZE.getInt(program);
      for (int at = 0; at < size; at++) {
        ours.add(copy(theirs[at], size, classes));
      }
      return new PatternProgram(ours, START.getInt(program));
    } catch (ReflectiveOperationException e) {
      throw unknownVersion(e);
    }
  }

  private static Instruction copy(Object theirs, int size, Map<int[], CharacterSet> classes)
      throws ReflectiveOperationException {
    // An instruction that nothing leads to may point anywhere.
    int next = NEXT.getInt(theirs) % size;
    int argument = ARGUMENT.getInt(theirs);
    return switch (OPERATION.getInt(theirs)) {
      case ALT -> new Instruction(Kind.SPLIT, next, argument);
      case CAPTURE -> new Instruction(Kind.CAPTURE, next, argument);
      case EMPTY_WIDTH -> new Instruction(Kind.ASSERT, next, argument);
      case NOP -> new Instruction(Kind.ASSERT, next, 0);
      case MATCH -> new Instruction(Kind.MATCH, 0, 0);
      case FAIL -> new Instruction(CharacterSet.NONE, 0);
      default -> {
        int[] runes = (int[]) RUNES.get(theirs);
        boolean ignoresCase = argument != 0;
        yield new Instruction(
            runes.length != 1
                ? classes.computeIfAbsent(runes, CharacterSet::ofRanges)
                : ignoresCase ? inAnyCase(runes[0]) : CharacterSet.ofRanges(runes[0], runes[0]),
            next);
      }
    };
  }

  private static CharacterSet inAnyCase(int letter) throws ReflectiveOperationException {
    Method nextCase = classNamed("Unicode").getDeclaredMethod("simpleFold", int.class);
    nextCase.setAccessible(true);
    IntStream.Builder cases = IntStream.builder();
    int each = letter;
    do {
      cases.add(each);
      each = (Integer) nextCase.invoke(null, each);
    } while (each != letter);
    return CharacterSet.of(cases.build());
  }

  private static Field field(String owner, String name) {
    try {
      Field field = classNamed(owner).getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException e) {
      throw unknownVersion(e);
    }
  }

  /** The driver's jar has the library in another package. */
  private static Class<?> classNamed(String name) throws ClassNotFoundException {
    return Class.forName(
        Pattern.class.getPackageName() + "." + name, true, Pattern.class.getClassLoader());
  }

  private static LinkageError unknownVersion(ReflectiveOperationException cause) {
    return new LinkageError("this is not the version of RE2/J that Coppice was built with", cause);
  }
}
