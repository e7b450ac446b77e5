package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Which columns one run of a window moves at each step. Constants, such as the offsets of frames,
 * are taken off the rows as they come in, and put back on each page that is computed.
 */
final class WindowColumns {
  private final Window window;
  private final BatchLayout input;
  private final BatchLayout constants;
  private final BatchLayout stored;
  private final List<Variable> read;
  private final BatchLayout result;
  private final boolean needsPeers;

  /** One row, as soon as there has been any. */
  private volatile Batch constantValues = Batch.EMPTY;

  WindowColumns(Window window, BatchLayout input, MemoryAccount memory) {
    this.window = window;
    this.input = input;
    needsPeers =
        !window.order().isEmpty() && window.calls().stream().anyMatch(WindowFunction::needsPeers);
    List<Variable> passed =
        input.variables().stream().filter(each -> !window.dropped().contains(each)).toList();
    Set<Variable> wanted = new HashSet<>(passed);
    window.calls().stream().flatMap(WindowCall::variables).forEach(wanted::add);
    if (window.calls().stream().anyMatch(call -> call.frame().readsSortKey())) {
      wanted.add(window.order().get(0).column());
    }
    Set<Variable> constant = constantsOf(window.input());
    keys().forEach(constant::remove);
    constants = select(each -> wanted.contains(each) && constant.contains(each));
    List<Variable> keys = keys();
    stored =
        select(each -> (wanted.contains(each) || keys.contains(each)) && !constant.contains(each));
    read = stored.variables().stream().filter(wanted::contains).toList();
    result =
        input
            .select(passed)
            .plus(
                new BatchLayout(
                    window.calls().stream().map(call -> call.call().output()).toList(),
                    window.calls().stream()
                        .map(call -> WindowFunction.typeOf(call, input, memory))
                        .toList()));
  }

  private static Set<Variable> constantsOf(Plan node) {
    while (node instanceof Window below) {
      node = below.input();
    }
    Set<Variable> constants = new HashSet<>();
    if (node instanceof Project project) {
      for (int at = 0; at < project.outputs().size(); at++) {
        if (project.expressions().get(at).isConstant()) {
          constants.add(project.outputs().get(at));
        }
      }
    }
    return constants;
  }

  private BatchLayout select(Predicate<Variable> wanted) {
    return input.select(input.variables().stream().filter(wanted).toList());
  }

  Window window() {
    return window;
  }

  /** The columns of the rows before they are sorted. */
  BatchLayout stored() {
    return stored;
  }

  /** The columns that are read after the sort, and these keys. */
  BatchLayout readWith(List<Variable> keys) {
    return select(each -> read.contains(each) || keys.contains(each));
  }

  BatchLayout result() {
    return result;
  }

  /** The input's columns that are part of the result. */
  List<Variable> passed() {
    return result.variables().subList(0, result.variables().size() - window.calls().size());
  }

  /** Whether a call must know which rows tie. */
  boolean needsPeers() {
    return needsPeers;
  }

  List<Variable> orderKeys() {
    return window.order().stream().map(Sort.Key::column).toList();
  }

  /** Those of the partitions, and then those of the order. */
  List<Variable> keys() {
    return Stream.concat(window.partitionBy().stream(), orderKeys().stream()).toList();
  }

  /** The rows with the {@link #stored} columns. */
  Pipeline withoutConstants(Pipeline rows) {
    if (constants.variables().isEmpty()) {
      return rows.select(stored.variables());
    }
    int[] positions = input.positionsOf(constants.variables());
    UnaryOperator<Batch> note =
        batch -> {
          if (constantValues.size() == 0) {
            constantValues = measured(batch.select(positions).slice(0, 1).compacted());
          }
          return batch;
        };
    return rows.map(input, () -> note).select(stored.variables());
  }

  private static Batch measured(Batch row) {
    return new Batch(
        row.columns().stream()
            .map(each -> each instanceof LongVector longs ? longs.measured() : each)
            .toList(),
        1);
  }

  BatchLayout withConstants(BatchLayout layout) {
    return layout.plus(constants);
  }

  Batch withConstants(Batch rows) {
    return constants.variables().isEmpty()
        ? rows
        : rows.plus(constantValues.take(new int[rows.size()], rows.size()).columns());
  }
}
