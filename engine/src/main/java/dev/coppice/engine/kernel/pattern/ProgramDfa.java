package dev.coppice.engine.kernel.pattern;

import dev.coppice.engine.kernel.pattern.PatternProgram.Instruction;
import dev.coppice.storage.core.automaton.Dfa;
import java.util.BitSet;
import java.util.List;

/** Passes the texts in which a program matches somewhere. */
final class ProgramDfa extends Dfa<ProgramDfa.State> {
  /** Fewer rows do not repay making the states. */
  static final int LEAST_ROWS = 64;

  /**
   * Where the program may be after some bytes.
   *
   * @param waiting the instructions that come next, beside the start
   * @param previous a character that the program cannot tell from the last one
   * @param partial the bits of a character of which some bytes are missing
   */
  record State(BitSet waiting, int previous, int partial, int missing) {}

  private final PatternProgram program;
  private final boolean isAnchored;
  private final boolean testsLines;
  private final boolean testsWords;

  ProgramDfa(PatternProgram program) {
    super(new State(new BitSet(), PatternProgram.OUTSIDE, 0, 0));
    this.program = program;
    isAnchored = program.isAnchored();
    testsLines = program.asserts(PatternProgram.LINE_START);
    testsWords = program.asserts(PatternProgram.WORD_EDGE | PatternProgram.NO_WORD_EDGE);
  }

  /**
   * A character is taken at the first byte that settles its effect, and the rest is passed over.
   */
  @Override
  protected int follow(State state, int unit) {
    if (unit < 0x80) {
      return take(state, unit, 0);
    } else if (unit >= 0xC0) {
      int missing = unit < 0xE0 ? 1 : unit < 0xF0 ? 2 : 3;
      return take(state, unit & (0x3F >> missing), missing);
    }
    return state.missing == 0
        ? numberOf(state)
        : take(state, state.partial << 6 | (unit & 0x3F), state.missing - 1);
  }

  private int take(State state, int bits, int missing) {
    int first = missing == 0 ? bits : Math.max(0x80, bits << (6 * missing));
    int last = ((bits + 1) << (6 * missing)) - 1;
    List<Instruction> reached =
        program.reached(state.waiting, PatternProgram.conditionsBetween(state.previous, first));
    if (PatternProgram.anyMatches(reached)) {
      return ACCEPTED;
    }
    BitSet waiting = new BitSet();
    for (Instruction each : reached) {
      if (!each.characters().treatsAlike(first, last)) {
        return numberOf(new State(state.waiting, state.previous, bits, missing));
      } else if (each.characters().contains(first)) {
        waiting.set(each.next());
      }
    }
    int previous =
        testsLines && first == '\n'
            ? '\n'
            : testsWords && PatternProgram.isInWord(first) ? 'a' : ' ';
    return isAnchored && waiting.isEmpty()
        ? REJECTED
        : numberOf(new State(waiting, previous, 0, 0));
  }

  @Override
  protected boolean acceptsAtEnd(State state) {
    return PatternProgram.anyMatches(
        program.reached(
            state.waiting,
            PatternProgram.conditionsBetween(state.previous, PatternProgram.OUTSIDE)));
  }
}
