package dev.coppice.planner.parse.grammar;

import dev.coppice.planner.parse.grammar.CoppiceParser.AssignmentContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangedColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ParenthesizedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ValueContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;

/** Searches parse trees, and skips the rules that only wrap a value. */
public final class ParseTrees {
  private ParseTrees() {}

  /** The tree without the rules that only wrap one value. */
  public static ParseTree unwrapped(ParseTree tree) {
    return !(tree instanceof ValueContext)
            && tree.getChildCount() == 1
            && tree.getChild(0) instanceof ParserRuleContext only
        ? unwrapped(only)
        : tree;
  }

  /** The same, and without the parentheses around one value. */
  public static ParseTree bare(ParseTree tree) {
    List<? extends ParseTree> row = rowOf(tree);
    return unwrapped(row.size() == 1 ? row.get(0) : tree);
  }

  /** The values of {@code (a, b)}. Anything else is a row of one. */
  public static List<? extends ParseTree> rowOf(ParseTree tree) {
    if (!(unwrapped(tree) instanceof ParenthesizedContext row)) {
      return List.of(tree);
    }
    List<ExpressionContext> values = row.expressions().expression();
    return values.size() == 1 ? rowOf(values.get(0)) : values;
  }

  /** All the rules of one kind in a tree, in the order of the text. */
  public static <T> List<T> find(ParseTree tree, Class<T> kind) {
    List<T> found = new ArrayList<>();
    Deque<ParseTree> open = new ArrayDeque<>(List.of(tree));
    while (!open.isEmpty()) {
      ParseTree next = open.pop();
      if (kind.isInstance(next)) {
        found.add(kind.cast(next));
      }
      for (int child = next.getChildCount() - 1; child >= 0; child--) {
        open.push(next.getChild(child));
      }
    }
    return found;
  }

  /** The whole statement that a tree is part of. */
  public static ParseTree rootOf(ParseTree tree) {
    ParseTree root = tree;
    while (root.getParent() != null) {
      root = root.getParent();
    }
    return root;
  }

  /** The nearest rule of one kind around a tree. */
  public static <T> Optional<T> around(ParseTree tree, Class<T> kind) {
    ParseTree around = tree.getParent();
    while (around != null && !kind.isInstance(around)) {
      around = around.getParent();
    }
    return Optional.ofNullable(kind.cast(around));
  }

  /** The columns on the left of an assignment in SET. */
  public static List<ChangedColumnContext> columnsOf(AssignmentContext assignment) {
    return assignment.changedColumn() != null
        ? List.of(assignment.changedColumn())
        : assignment.changedColumns().changedColumn();
  }
}
