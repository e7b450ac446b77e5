package dev.coppice.engine.kernel.pattern;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** A pattern as the instructions of a nondeterministic automaton, in the manner of Thompson. */
record PatternProgram(List<Instruction> instructions, int start) {
  // What may hold between two characters. The bits are RE2's.
  static final int LINE_START = 1;
  static final int LINE_END = 2;
  static final int TEXT_START = 4;
  static final int TEXT_END = 8;
  static final int WORD_EDGE = 16;
  static final int NO_WORD_EDGE = 32;

  /** Stands for the character before the first, and after the last. */
  static final int OUTSIDE = -1;

  enum Kind {
    /** Takes one of its characters. */
    CHARACTER,
    /** Tries the next instruction, and if that fails the one that its argument names. */
    SPLIT,
    /** Notes the place in the slot that its argument names. A group has two slots. */
    CAPTURE,
    /** Goes on if all the conditions in its argument hold. */
    ASSERT,
    MATCH
  }

  record Instruction(Kind kind, int next, int argument, CharacterSet characters) {
    Instruction(Kind kind, int next, int argument) {
      this(kind, next, argument, CharacterSet.NONE);
    }

    Instruction(CharacterSet characters, int next) {
      this(Kind.CHARACTER, next, 0, characters);
    }
  }

  Instruction get(int index) {
    return instructions.get(index);
  }

  /** The conditions that hold between two characters, or two bytes. */
  static int conditionsBetween(int before, int after) {
    return (before == OUTSIDE ? TEXT_START | LINE_START : before == '\n' ? LINE_START : 0)
        | (after == OUTSIDE ? TEXT_END | LINE_END : after == '\n' ? LINE_END : 0)
        | (isInWord(before) == isInWord(after) ? NO_WORD_EDGE : WORD_EDGE);
  }

  static boolean isInWord(int character) {
    return character == '_'
        || (character >= 0 && character < 128 && Character.isLetterOrDigit(character));
  }

  /** Whether it matches only at the start of a text. */
  boolean isAnchored() {
    return reached(new BitSet(), ~TEXT_START).isEmpty();
  }

  /** Whether some instruction tests one of these conditions. */
  boolean asserts(int conditions) {
    return instructions.stream()
        .anyMatch(each -> each.kind == Kind.ASSERT && (each.argument & conditions) != 0);
  }

  /**
   * The instructions that take a character or match, to which the start and some others lead while
   * these conditions hold.
   */
  List<Instruction> reached(BitSet others, int conditions) {
    BitSet seen = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(start));
    others.stream().forEach(open::push);
    List<Instruction> reached = new ArrayList<>();
    while (!open.isEmpty()) {
      int index = open.pop();
      if (seen.get(index)) {
        continue;
      }
      seen.set(index);
      Instruction each = get(index);
      if (each.kind == Kind.CHARACTER || each.kind == Kind.MATCH) {
        reached.add(each);
      } else if (each.kind != Kind.ASSERT || (each.argument & ~conditions) == 0) {
        open.push(each.next);
      }
      if (each.kind == Kind.SPLIT) {
        open.push(each.argument);
      }
    }
    return reached;
  }

  static boolean anyMatches(List<Instruction> reached) {
    return reached.stream().anyMatch(each -> each.kind == Kind.MATCH);
  }
}
