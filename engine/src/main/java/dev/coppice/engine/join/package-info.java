/** Hash joins of every kind. Start with {@link dev.coppice.engine.join.HashJoin}. */
@NullMarked
package dev.coppice.engine.join;

import org.jspecify.annotations.NullMarked;
