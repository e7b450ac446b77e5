package dev.coppice.planner.parse.grammar;

import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * SLL prediction, with a shortcut where the next token leaves only one alternative, as in LL(1).
 * For an optional part at the end of a rule, ANTLR would first work out all that can follow the
 * rule anywhere, which is most of the time of a process's first parse.
 *
 * <p>It may notice a mistake later than ANTLR would, so errors must come from another attempt.
 */
public final class OneTokenPredictor extends ParserATNSimulator {
  private static final short UNKNOWN = 0;
  private static final short SEVERAL = -1;

  /** The alternative by decision and type of token. Threads that race write the same values. */
  private static final short[][] CHOICES = new short[CoppiceParser._ATN.getNumberOfDecisions()][];

  public OneTokenPredictor(Parser parser) {
    super(
        parser,
        parser.getATN(),
        parser.getInterpreter().decisionToDFA,
        parser.getInterpreter().getSharedContextCache());
    setPredictionMode(PredictionMode.SLL);
  }

  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
    short[] byToken = CHOICES[decision];
    if (byToken == null) {
      byToken = new short[atn.maxTokenType + 1 - Token.EOF];
      CHOICES[decision] = byToken;
    }
    int token = input.LA(1);
    short choice = byToken[token - Token.EOF];
    if (choice == UNKNOWN) {
      choice = onlyAlternative(atn.getDecisionState(decision), token);
      byToken[token - Token.EOF] = choice;
    }
    return choice == SEVERAL ? super.adaptivePredict(input, decision, context) : choice;
  }

  /** One that can reach the end of its rule is taken to admit every token. */
  private short onlyAlternative(DecisionState decision, int token) {
    short only = SEVERAL;
    for (int at = 0; at < decision.getNumberOfTransitions(); at++) {
      IntervalSet first = atn.nextTokens(decision.transition(at).target);
      if (first.contains(token) || first.contains(Token.EPSILON)) {
        if (only != SEVERAL) {
          return SEVERAL;
        }
        only = (short) (at + 1);
      }
    }
    return only;
  }
}
