package dev.coppice.planner.parse;

import com.google.common.collect.Iterables;
import dev.coppice.planner.parse.grammar.CallSyntax;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.storage.catalog.table.QualifiedNames;
import java.util.List;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.Interval;

/** The condition of a CHECK constraint, and the places where it names columns. */
public final class CheckText {
  private final ParserRuleContext tree;
  private final CharStream source;

  public CheckText(String condition) {
    tree = StatementParser.parseExpression(condition, QualifiedNames.MAIN).tree();
    source = tree.getStart().getInputStream();
  }

  /** The columns that it names, each once. */
  public List<String> columns() {
    return references().stream()
        .map(reference -> Tokens.name(Iterables.getLast(reference.name())))
        .distinct()
        .toList();
  }

  /**
   * The text with its columns renamed. They lose their table's name too, so that the text stays
   * right whatever the table is called.
   */
  public String withColumns(UnaryOperator<String> rename) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (ReferenceContext reference : references()) {
      NameContext column = Iterables.getLast(reference.name());
      String name = rename.apply(Tokens.name(column));
      text.append(source.getText(Interval.of(copied, reference.getStart().getStartIndex() - 1)));
      text.append(
          name.equals(Tokens.name(column)) ? column.getText() : QualifiedNames.quoted(name));
      copied = column.getStop().getStopIndex() + 1;
    }
    return text.append(source.getText(Interval.of(copied, source.size() - 1))).toString();
  }

  private List<ReferenceContext> references() {
    return ParseTrees.find(tree, ReferenceContext.class).stream()
        .filter(
            reference -> !CallSyntax.isUnit(reference) && !CallSyntax.isEscapeKeyword(reference))
        .toList();
  }
}
