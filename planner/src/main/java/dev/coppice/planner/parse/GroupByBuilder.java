package dev.coppice.planner.parse;

import com.google.common.collect.Lists;
import dev.coppice.planner.parse.CoppiceParser.GroupKeyContext;
import dev.coppice.planner.parse.CoppiceParser.KeyListContext;
import dev.coppice.planner.parse.CoppiceParser.SelectContext;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Special;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds one GROUP BY. Grouping sets become a plain list of keys, and one more for the set. */
final class GroupByBuilder {
  private static final int MOST_SETS = 4096;

  private final Nodes nodes;
  private final SelectBuilder selects;
  private final SelectContext select;
  private final List<ParseTree> keys = new ArrayList<>();

  GroupByBuilder(Nodes nodes, SelectBuilder selects, SelectContext select) {
    this.nodes = nodes;
    this.selects = selects;
    this.select = select;
  }

  SqlNodeList build() {
    SqlParserPos position = Tokens.position(select.groupKey(0));
    List<List<Integer>> sets = product(select.groupKey().stream().map(this::setsOf).toList());
    SqlNodeList built = new SqlNodeList(position);
    if (sets.size() == 1) {
      keys.forEach(key -> built.add(selects.keyOrOrdinal(key)));
    } else {
      Supplier<List<SqlNode>> values =
          () -> keys.stream().map(key -> selects.keyOrItem(key, select)).toList();
      built.addAll(values.get());
      built.add(nodes.special(new Special.SetNumber(sets), position, values.get()));
    }
    return built;
  }

  private List<List<Integer>> setsOf(GroupKeyContext key) {
    List<List<Integer>> parts = key.keyList().stream().map(this::keysOf).toList();
    return switch (key.word == null ? "" : Tokens.word(key.word)) {
      case "SETS" -> key.groupKey().stream().flatMap(each -> setsOf(each).stream()).toList();
      case "CUBE" ->
          product(parts.stream().map(part -> List.of(part, List.<Integer>of())).toList());
      case "ROLLUP" ->
          IntStream.rangeClosed(0, parts.size())
              .mapToObj(dropped -> all(parts.subList(0, parts.size() - dropped)))
              .toList();
      default -> parts;
    };
  }

  private List<Integer> keysOf(KeyListContext list) {
    int first = keys.size();
    if (list.expression() != null) {
      keys.addAll(Trees.rowOf(list.expression()));
    }
    return IntStream.range(first, keys.size()).boxed().toList();
  }

  /** Every way to take one set from each factor. */
  private List<List<Integer>> product(List<List<List<Integer>>> factors) {
    if (factors.stream().mapToDouble(List::size).reduce(1, (one, other) -> one * other)
        > MOST_SETS) {
      throw SyntaxErrors.error(
          select.groupKey(0).getStart(),
          ErrorCode.LIMIT_EXCEEDED,
          "GROUP BY has more than %s grouping sets; list only those that are needed"
              .formatted(MOST_SETS));
    }
    return Lists.cartesianProduct(factors).stream().map(GroupByBuilder::all).toList();
  }

  private static List<Integer> all(List<List<Integer>> parts) {
    return parts.stream().flatMap(List::stream).toList();
  }
}
