package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows in several ways at once, as ROLLUP and CUBE do. The input is grouped by all the keys,
 * and each set is rolled up from those groups.
 *
 * @param keyOutputs for each key, its column in the result: NULL in the sets that leave it out
 * @param sets each lists some of the keys. An empty one gives a row even if the input has none.
 * @param setNumber an INTEGER: the place, from 0, of the row's set
 */
public record GroupingSets(
    Plan input,
    List<Variable> keys,
    List<Variable> keyOutputs,
    List<List<Variable>> sets,
    Variable setNumber,
    List<AggregateCall> calls)
    implements Plan.Grouping {
  @Override
  public List<Variable> outputs() {
    return Stream.of(
            keyOutputs.stream(), Stream.of(setNumber), calls.stream().map(AggregateCall::output))
        .flatMap(columns -> columns)
        .toList();
  }

  @Override
  public GroupingSets with(Plan input, List<AggregateCall> calls) {
    return new GroupingSets(input, keys, keyOutputs, sets, setNumber, calls);
  }

  /** The key behind each output that no set leaves out. */
  public Map<Variable, Variable> keysInEverySet() {
    Map<Variable, Variable> common = new HashMap<>();
    for (int at = 0; at < keys.size(); at++) {
      Variable key = keys.get(at);
      if (sets.stream().allMatch(set -> set.contains(key))) {
        common.put(keyOutputs.get(at), key);
      }
    }
    return common;
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitGroupingSets(this);
  }
}
