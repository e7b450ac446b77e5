/** Hash joins of every kind. Start with {@link dev.coppice.engine.operator.join.HashJoin}. */
@NullMarked
package dev.coppice.engine.operator.join;

import org.jspecify.annotations.NullMarked;
