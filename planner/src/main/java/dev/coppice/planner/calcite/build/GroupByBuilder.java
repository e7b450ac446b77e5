package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.parse.grammar.CoppiceParser.GroupKeyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.KeyListContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SelectContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.storage.core.error.ProductLimit;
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

  private final SqlNodes nodes;
  private final SelectBuilder selects;
  private final SelectContext select;
  private final List<ParseTree> keys = new ArrayList<>();

  GroupByBuilder(SqlNodes nodes, SelectBuilder selects, SelectContext select) {
    this.nodes = nodes;
    this.selects = selects;
    this.select = select;
  }

  SqlNodeList build() {
    SqlParserPos position = positionOf(select.groupKey(0));
    List<List<Integer>> sets = List.of(List.of());
    if (allMatch(select.groupKey(), key -> key.word == null)) {
      select.groupKey().forEach(key -> key.keyList().forEach(this::addKeys));
    } else {
      sets = product(Lists.transform(select.groupKey(), this::setsOf));
    }
    SqlNodeList built = new SqlNodeList(position);
    if (sets.size() == 1) {
      keys.forEach(key -> built.add(selects.keyOrOrdinal(key)));
    } else {
      Supplier<List<SqlNode>> values = () -> mapList(keys, key -> selects.keyOrItem(key, select));
      built.addAll(values.get());
      built.add(nodes.nonScalar(new NonScalarCall.SetNumber(sets), position, values.get()));
    }
    return built;
  }

  private List<List<Integer>> setsOf(GroupKeyContext key) {
    List<List<Integer>> parts = mapList(key.keyList(), this::keysOf);
    return switch (key.word == null ? "" : Tokens.word(key.word)) {
      case "SETS" -> listed(key.groupKey());
      case "CUBE" -> product(mapList(parts, part -> List.of(part, List.<Integer>of())));
      case "ROLLUP" -> {
        checkCount(parts.size() + 1);
        List<Integer> all = all(parts);
        List<List<Integer>> sets = new ArrayList<>(List.of(all));
        for (List<Integer> dropped : Lists.reverse(parts)) {
          sets.add(all.subList(0, Iterables.getLast(sets).size() - dropped.size()));
        }
        yield sets;
      }
      default -> parts;
    };
  }

  private List<List<Integer>> listed(List<GroupKeyContext> entries) {
    List<List<Integer>> sets = new ArrayList<>();
    for (GroupKeyContext entry : entries) {
      sets.addAll(setsOf(entry));
      checkCount(sets.size());
    }
    return sets;
  }

  private void checkCount(long sets) {
    TextLimits.check(ProductLimit.GROUPING_SETS, sets, select.groupKey(0).getStart());
  }

  private List<Integer> keysOf(KeyListContext list) {
    int first = keys.size();
    addKeys(list);
    return IntStream.range(first, keys.size()).boxed().toList();
  }

  private void addKeys(KeyListContext list) {
    if (list.expression() != null) {
      keys.addAll(ParseTrees.rowOf(list.expression()));
    }
  }

  /** Every way to take one set from each factor. */
  private List<List<Integer>> product(List<List<List<Integer>>> factors) {
    List<List<List<Integer>>> known = new ArrayList<>();
    long count = 1;
    for (List<List<Integer>> factor : factors) {
      checkCount(count *= factor.size());
      known.add(factor);
    }
    List<List<Integer>> sets = new ArrayList<>();
    for (List<List<Integer>> choice : Lists.cartesianProduct(known)) {
      sets.add(all(choice));
      PlanningBudget.add(0, Iterables.getLast(sets).size());
    }
    return sets;
  }

  private static List<Integer> all(List<List<Integer>> parts) {
    return parts.stream().flatMap(List::stream).toList();
  }
}
