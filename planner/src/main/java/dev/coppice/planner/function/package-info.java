/**
 * What the planner knows about functions. A call carries a {@link ResolvedFunction}, and a pass
 * asks that for a {@link FunctionTrait} or compares it with a constant. No pass looks at its name.
 */
@NullMarked
package dev.coppice.planner.function;

import org.jspecify.annotations.NullMarked;
