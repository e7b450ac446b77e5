package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.tree.Special;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Special} whose step is not yet in the plan. Meanwhile a variable stands for its value.
 *
 * @param subquery for a {@link Special.Subquery}
 */
record Deferred(
    Special special,
    List<Expression> operands,
    @Nullable Relation subquery,
    SqlParserPos position) {}
