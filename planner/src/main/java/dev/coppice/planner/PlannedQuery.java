package dev.coppice.planner;

import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.analysis.PlanSize;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Set;

/**
 * A plan, and the types that it expects.
 *
 * @param parameterTypes those that were given or, if none were, those that the context suggests
 * @param names the keys of the tables and views that it names, also through views
 * @param size of the plan as it runs
 */
public record PlannedQuery(
    QueryPlan plan, List<DataType> parameterTypes, Set<String> names, PlanSize size) {}
