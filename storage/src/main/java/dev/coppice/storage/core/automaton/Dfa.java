package dev.coppice.storage.core.automaton;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A deterministic automaton over bytes, whose states are made when a text first reaches them. It
 * belongs to one thread.
 *
 * @param <S> what a state remembers of the bytes so far; equal ones are one state
 */
public abstract class Dfa<S> {
  static final int START = 0;

  /** No text that starts like this passes. */
  protected static final int REJECTED = 1;

  /** Every text that starts like this passes. */
  protected static final int ACCEPTED = 2;

  /** There was no room for the state. In a table, it also marks what is not yet worked out. */
  static final int UNKNOWN = 3;

  private static final int MOST_STATES = 512;

  private final List<S> states = new ArrayList<>();
  private final Map<S, Integer> numbers = new HashMap<>();
  private final BitSet judged = new BitSet();
  private final BitSet accepting = new BitSet();

  /** By state and byte. */
  private char[] transitions = new char[0];

  protected Dfa(S start) {
    numbers.put(start, START);
    // The three states that are never left only take up their numbers.
    while (states.size() <= UNKNOWN) {
      states.add(start);
    }
  }

  /** The state after one more byte: {@link #REJECTED}, {@link #ACCEPTED} or a {@link #numberOf}. */
  protected abstract int follow(S state, int unit);

  /** Whether a text that ends in this state passes. */
  protected abstract boolean acceptsAtEnd(S state);

  protected final int numberOf(S state) {
    Integer known = numbers.get(state);
    if (known != null || isFull()) {
      return known == null ? UNKNOWN : known;
    }
    numbers.put(state, states.size());
    states.add(state);
    return states.size() - 1;
  }

  final boolean isFull() {
    return states.size() == MOST_STATES;
  }

  static boolean isFinal(int state) {
    return state >= REJECTED && state <= UNKNOWN;
  }

  final int next(int state, int unit) {
    if (isFinal(state)) {
      return state;
    }
    int at = state << Byte.SIZE | unit;
    if (at >= transitions.length) {
      int known = transitions.length;
      transitions = Arrays.copyOf(transitions, ((state + 4) * 3 / 2) << Byte.SIZE);
      Arrays.fill(transitions, known, transitions.length, (char) UNKNOWN);
    }
    if (transitions[at] == UNKNOWN) {
      YieldPoint.pass();
      transitions[at] = (char) follow(states.get(state), unit);
    }
    return transitions[at];
  }

  /** What becomes of a text that ends in a state: one of the three that are final. */
  final int verdictOf(int state) {
    if (isFinal(state)) {
      return state;
    }
    if (!judged.get(state)) {
      accepting.set(state, acceptsAtEnd(states.get(state)));
      judged.set(state);
    }
    return accepting.get(state) ? ACCEPTED : REJECTED;
  }
}
