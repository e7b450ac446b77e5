package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.AggregateCall;
import java.util.List;

/** What is to be computed for each group of some rows. */
record AggregationSpec(List<Variable> keys, List<AggregateCall> calls, BatchLayout input) {}
