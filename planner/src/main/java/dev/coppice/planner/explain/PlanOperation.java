package dev.coppice.planner.explain;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step while it is being described, before the tree is numbered. */
final class PlanOperation {
  private final String name;
  private final @Nullable String options;
  private final List<PlanOperation> inputs = new ArrayList<>();
  private @Nullable String objectName;
  private @Nullable String objectAlias;
  private @Nullable Long rows;
  private @Nullable PartitionStartStop partitions;
  private @Nullable String access;
  private @Nullable String filter;
  private Explanation.@Nullable Actual actual;
  private int id;

  PlanOperation(String name, @Nullable String options) {
    this.name = name;
    this.options = options;
  }

  PlanOperation over(PlanOperation input) {
    inputs.add(input);
    return this;
  }

  PlanOperation on(String object, @Nullable String alias) {
    objectName = object;
    objectAlias = alias;
    return this;
  }

  PlanOperation withEstimate(double estimate) {
    rows = Math.round(estimate);
    return this;
  }

  PlanOperation within(@Nullable PartitionStartStop choice) {
    partitions = choice;
    return this;
  }

  PlanOperation accessing(@Nullable String predicate) {
    access = predicate;
    return this;
  }

  PlanOperation filtering(@Nullable String predicate) {
    filter = predicate;
    return this;
  }

  PlanOperation withActual(Explanation.@Nullable Actual counts) {
    actual = counts;
    return this;
  }

  /** Known once the tree is numbered. */
  int id() {
    return id;
  }

  /** Numbers this operation and those below it, and lists them in that order. */
  List<Explanation.Step> numbered() {
    List<Explanation.Step> steps = new ArrayList<>();
    addTo(steps, null, 0);
    return List.copyOf(steps);
  }

  private void addTo(List<Explanation.Step> steps, @Nullable Integer parent, int depth) {
    id = steps.size();
    steps.add(
        new Explanation.Step(
            id,
            parent,
            depth,
            name,
            options,
            objectName,
            objectAlias,
            rows,
            partitions == null ? null : partitions.start(),
            partitions == null ? null : partitions.stop(),
            access,
            filter,
            actual));
    inputs.forEach(input -> input.addTo(steps, id, depth + 1));
  }
}
