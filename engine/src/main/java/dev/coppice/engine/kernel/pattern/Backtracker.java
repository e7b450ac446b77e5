package dev.coppice.engine.kernel.pattern;

import dev.coppice.engine.kernel.pattern.PatternProgram.Instruction;
import dev.coppice.engine.kernel.pattern.PatternProgram.Kind;
import dev.coppice.engine.kernel.text.CodePoints;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the matches of a program and their groups, by trying its choices in order. That is quick
 * for most patterns and takes for ever for some, so it gives up after some steps for each byte of
 * the text. It belongs to one thread.
 */
final class Backtracker {
  enum Outcome {
    FOUND,
    NOT_FOUND,
    GAVE_UP
  }

  private static final int STEPS_PER_BYTE = 32;
  private static final int MOST_STEPS = 1 << 22;

  /** A choice to come back to: its step, and three numbers that depend on that. */
  private static final int FRAME = 4;

  private static final int MOST_FRAMES = 1 << 12;

  // Not an enum, as a switch on one first looks its case up.
  private static final int LITERAL = 0;
  private static final int CHARACTER = 1;
  private static final int REPEAT = 2;
  private static final int SPLIT = 3;
  private static final int CAPTURE = 4;
  private static final int ASSERT = 5;
  private static final int MATCH = 6;

  /**
   * An instruction, or several in one. A literal is up to eight bytes, as many as its argument. A
   * repeat takes all the characters that it can and then ever fewer; its argument numbers it.
   */
  private record Step(int kind, int next, int argument, CharacterSet characters, long literal) {}

  private final Step[] steps;
  private final int start;
  private final boolean isAnchored;
  private final boolean mayBeEmpty;
  private final boolean[] firstBytes = new boolean[256];
  private final int[] slots;

  /** For each repeat, the first and last offset of a run from all of which it has failed. */
  private final int[] failedRuns;

  private int repeats;
  private int[] frames = new int[16 * FRAME];
  private int stepsLeft;
  private int stepsSinceYield;

  private byte[] text = new byte[0];
  private int begin;
  private int end;

  Backtracker(PatternProgram program, int groups) {
    steps = new Step[program.instructions().size()];
    Arrays.setAll(steps, index -> stepAt(program, index));
    start = program.start();
    isAnchored = program.isAnchored();
    List<Instruction> firsts = program.reached(new BitSet(), -1);
    mayBeEmpty = PatternProgram.anyMatches(firsts);
    for (Instruction first : firsts) {
      for (int unit = 0; unit < firstBytes.length; unit++) {
        firstBytes[unit] |= first.characters().mayStartWith(unit);
      }
    }
    slots = new int[2 * (groups + 1)];
    failedRuns = new int[2 * repeats];
  }

  private Step stepAt(PatternProgram program, int index) {
    Instruction given = program.get(index);
    long literal = 0;
    int length = 0;
    int after = index;
    for (; length < Long.BYTES && program.get(after).characters().soleByte() >= 0; length++) {
      literal |= (long) program.get(after).characters().soleByte() << (Byte.SIZE * length);
      after = program.get(after).next();
    }
    if (length > 0) {
      return new Step(LITERAL, after, length, CharacterSet.NONE, literal);
    }
    if (given.kind() == Kind.SPLIT) {
      Instruction body = program.get(given.next());
      if (body.kind() == Kind.CHARACTER && body.next() == index) {
        return new Step(REPEAT, given.argument(), 2 * repeats++, body.characters(), 0);
      }
    }
    int kind =
        switch (given.kind()) {
          case CHARACTER -> CHARACTER;
          case SPLIT -> SPLIT;
          case CAPTURE -> CAPTURE;
          case ASSERT -> ASSERT;
          case MATCH -> MATCH;
        };
    return new Step(kind, given.next(), given.argument(), given.characters(), 0);
  }

  /** Turns to a text, all searches of which share their steps. */
  void reset(Utf8 subject) {
    text = subject.bytes();
    begin = subject.from();
    end = subject.to();
    stepsLeft = (int) Math.min(MOST_STEPS, STEPS_PER_BYTE * (end - begin + 8L));
    Arrays.fill(failedRuns, -1);
    stepsSinceYield += stepsLeft;
    if (stepsSinceYield >= MOST_STEPS) {
      stepsSinceYield = 0;
      YieldPoint.pass();
    }
  }

  /** Where a group of the last match starts, at an even slot, or ends; -1 if it took no part. */
  int slot(int slot) {
    return slots[slot];
  }

  /** Looks for the first match that starts at an offset or later. */
  Outcome find(int from) {
    Arrays.fill(slots, -1);
    int last = isAnchored ? begin : end;
    for (int at = from; at <= last; at = CodePoints.endOfCharacter(text, at, end)) {
      while (!mayBeEmpty && at < last && !firstBytes[text[at] & 0xFF]) {
        at++;
      }
      Outcome outcome = matchAt(at);
      if (outcome != Outcome.NOT_FOUND) {
        return outcome;
      }
    }
    return Outcome.NOT_FOUND;
  }

  private Outcome matchAt(int first) {
    int index = start;
    int at = first;
    int top = 0;
    while (--stepsLeft >= 0 && (top < frames.length || growFrames())) {
      Step step = steps[index];
      switch (step.kind) {
        case LITERAL -> at = afterLiteral(step, at);
        case CHARACTER -> at = step.characters.after(text, at, end);
        case REPEAT -> {
          at = repeat(step, at, top);
          frames[top] = index;
          top += at < 0 ? 0 : FRAME;
        }
        case SPLIT -> top = push(top, index, at);
        case CAPTURE -> {
          top = push(top, index, slots[step.argument]);
          slots[step.argument] = at;
        }
        case ASSERT -> at = holds(step.argument, at) ? at : -1;
        default -> {
          slots[0] = first;
          slots[1] = at;
          return Outcome.FOUND;
        }
      }
      index = step.next;
      while (at < 0) {
        if (top == 0) {
          return Outcome.NOT_FOUND;
        }
        top -= FRAME;
        Step choice = steps[frames[top]];
        if (choice.kind == SPLIT) {
          index = choice.argument;
          at = frames[top + 1];
        } else if (choice.kind == CAPTURE) {
          slots[choice.argument] = frames[top + 1];
        } else {
          index = choice.next;
          at = giveBack(choice, top);
          top += at < 0 ? 0 : FRAME;
        }
      }
    }
    return Outcome.GAVE_UP;
  }

  private int afterLiteral(Step step, int at) {
    long differences = LittleEndian.getPadded(text, at) ^ step.literal;
    return step.argument <= end - at && differences << (Long.SIZE - Byte.SIZE * step.argument) == 0
        ? at + step.argument
        : -1;
  }

  /** Returns where the run ends, and notes its start, that end, and how far it would go on. */
  private int repeat(Step step, int at, int top) {
    int firstFailed = failedRuns[step.argument];
    int lastFailed = failedRuns[step.argument + 1];
    if (at >= firstFailed && at <= lastFailed) {
      return -1;
    }
    int after = step.characters.afterAll(text, at, at < firstFailed ? firstFailed : end);
    stepsLeft -= after - at;
    frames[top + 1] = at;
    frames[top + 2] = after;
    frames[top + 3] = after == firstFailed ? lastFailed : after;
    return after;
  }

  /** Returns where a run ends without its last character, or -1 if it was empty. */
  private int giveBack(Step step, int top) {
    int first = frames[top + 1];
    int at = frames[top + 2];
    if (at == first) {
      failedRuns[step.argument] = first;
      failedRuns[step.argument + 1] = frames[top + 3];
      return -1;
    }
    do {
      at--;
    } while (at > first && !CodePoints.startsCharacter(text[at]));
    frames[top + 2] = at;
    return at;
  }

  private boolean holds(int conditions, int at) {
    int before = at > begin ? text[at - 1] & 0xFF : PatternProgram.OUTSIDE;
    int after = at < end ? text[at] & 0xFF : PatternProgram.OUTSIDE;
    return (conditions & ~PatternProgram.conditionsBetween(before, after)) == 0;
  }

  private int push(int top, int index, int value) {
    frames[top] = index;
    frames[top + 1] = value;
    return top + FRAME;
  }

  private boolean growFrames() {
    if (frames.length == MOST_FRAMES * FRAME) {
      return false;
    }
    frames = Arrays.copyOf(frames, 2 * frames.length);
    return true;
  }
}
