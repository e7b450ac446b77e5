package dev.coppice.planner.explain;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step while it is being described, before the tree is numbered. */
final class Operation {
  private final String name;
  private final @Nullable String options;
  private final List<Operation> inputs = new ArrayList<>();
  private @Nullable String objectName;
  private @Nullable String objectAlias;
  private @Nullable Long rows;
  private @Nullable PartitionChoice partitions;
  private @Nullable String access;
  private @Nullable String filter;
  private Explanation.@Nullable Actual actual;
  private int id;

  Operation(String name, @Nullable String options) {
    this.name = name;
    this.options = options;
  }

  Operation over(Operation input) {
    inputs.add(input);
    return this;
  }

  Operation on(String object, @Nullable String alias) {
    objectName = object;
    objectAlias = alias;
    return this;
  }

  Operation expecting(double estimate) {
    rows = Math.round(estimate);
    return this;
  }

  Operation within(@Nullable PartitionChoice choice) {
    partitions = choice;
    return this;
  }

  Operation accessing(@Nullable String predicate) {
    access = predicate;
    return this;
  }

  Operation filtering(@Nullable String predicate) {
    filter = predicate;
    return this;
  }

  Operation did(Explanation.@Nullable Actual counts) {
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
