package dev.coppice.engine.kernel.pattern;

import com.google.re2j.Pattern;
import dev.coppice.engine.kernel.pattern.Backtracker.Outcome;
import dev.coppice.engine.kernel.pattern.PatternProgram.Instruction;
import dev.coppice.engine.kernel.text.CodePoints;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the matches of a regular expression in a text, which do not overlap. They are found
 * by backtracking, and where that gives up by RE2/J.
 */
public final class Matches {
  private final Pattern pattern;
  private final long size;
  private final Backtracker backtracker;

  /** The last that can take part; that of {@code (a){0}} cannot. */
  private final int lastGroup;

  private Utf8 text = Utf8.EMPTY;
  private @Nullable Re2Search fallback;
  private int from;

  Matches(Pattern pattern, PatternProgram program, long size) {
    this.pattern = pattern;
    this.size = size;
    int last = 0;
    for (Instruction each : program.instructions()) {
      last =
          each.kind() == PatternProgram.Kind.CAPTURE ? Math.max(last, each.argument() / 2) : last;
    }
    lastGroup = last;
    backtracker = new Backtracker(program, lastGroup);
  }

  void reset(Utf8 subject, long position) {
    text = subject;
    fallback = null;
    backtracker.reset(subject);
    boolean within = position == 1 || position - 1 <= subject.length();
    from = within ? subject.skip(position - 1).from() : subject.to() + 1;
  }

  /** Moves on by some matches, and returns whether there were that many. */
  public boolean advance(long count) {
    for (long left = count; left > 0; left--) {
      if (from > text.to() || !find()) {
        return false;
      }
      from =
          slot(1) > slot(0) ? slot(1) : CodePoints.endOfCharacter(text.bytes(), slot(1), text.to());
    }
    return true;
  }

  private boolean find() {
    if (fallback == null) {
      Outcome outcome = backtracker.find(from);
      if (outcome != Outcome.GAVE_UP) {
        return outcome == Outcome.FOUND;
      }
      fallback = new Re2Search(pattern, size, text);
    }
    return fallback.find(from);
  }

  private int slot(int slot) {
    return fallback == null ? backtracker.slot(slot) : fallback.slot(slot);
  }

  /** What a parenthesis matched, the whole match for 0, or null if it took no part. */
  public @Nullable Utf8 group(long group) {
    int start = group > lastGroup ? -1 : slot(2 * (int) group);
    return start < 0 ? null : text.between(start, slot(2 * (int) group + 1));
  }

  /** The position at which a group starts, or the one after its end; 0 if it took no part. */
  public int position(long group, boolean after) {
    Utf8 found = group(group);
    return found == null
        ? 0
        : text.between(text.from(), after ? found.to() : found.from()).length() + 1;
  }

  /**
   * Appends the text with one match replaced, or all for an occurrence of 0. In the replacement
   * {@code \1} to {@code \9} stand for groups, and {@code \\} for a backslash.
   */
  public void appendReplacing(Utf8 replacement, long occurrence, TextOutput out) {
    int done = text.from();
    for (boolean found = advance(Math.max(1, occurrence));
        found;
        found = occurrence == 0 && advance(1)) {
      out.append(text.bytes(), done, slot(0));
      expand(replacement.bytes(), replacement.from(), replacement.to(), out);
      done = slot(1);
    }
    out.append(text.bytes(), done, text.to());
  }

  private void expand(byte[] replacement, int start, int end, TextOutput out) {
    int done = start;
    for (int at = start; at < end - 1; at++) {
      int next = replacement[at] == '\\' ? replacement[at + 1] : 0;
      if (next == '\\' || (next >= '1' && next <= '9')) {
        out.append(replacement, done, next == '\\' ? at + 1 : at);
        Utf8 group = next == '\\' ? null : group(next - '0');
        if (group != null) {
          group.appendTo(out);
        }
        done = ++at + 1;
      }
    }
    out.append(replacement, done, end);
  }
}
