package dev.coppice.engine.aggregate;

import dev.coppice.engine.expression.Layout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.AggregateCall;
import java.util.List;

/** What is to be computed for each group of some rows. */
record Grouping(List<Variable> keys, List<AggregateCall> calls, Layout input) {}
