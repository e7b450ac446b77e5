package dev.coppice.planner.explain;

import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of EXPLAIN PASSES: each pass of the optimizer, and the plan after it if that differs.
 */
public final class PassTrace {
  private final Snapshot snapshot;

  private final List<String> lines = new ArrayList<>();
  private @Nullable Plan lastPlan;
  private List<String> lastText = List.of();

  public PassTrace(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Forgets everything, as a deep statement is planned again on a larger stack. */
  public PassTrace restart() {
    lines.clear();
    lastPlan = null;
    lastText = List.of();
    return this;
  }

  public void addFailure(Throwable cause) {
    lines.add("== the next pass failed: " + cause);
  }

  public void add(String pass, Plan plan) {
    if (plan.equals(lastPlan)) {
      lines.add("== " + pass + ": no change");
      return;
    }
    QueryPlan query = new QueryPlan(plan, List.of());
    // Notes, such as why a scan does not prune, are true only of the finished plan.
    List<String> text =
        new Explanation(new PlanDescriber(query, snapshot, null).steps(), List.of(), List.of())
            .lines();
    if (text.equals(lastText)) {
      lines.add("== " + pass + ": no visible change");
    } else {
      lines.add("== " + pass);
      lines.addAll(text);
      lines.add("");
    }
    lastPlan = plan;
    lastText = text;
  }

  public List<String> lines() {
    return lines;
  }
}
