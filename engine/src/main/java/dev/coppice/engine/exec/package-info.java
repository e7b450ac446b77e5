/** Runs a plan. Start with {@link dev.coppice.engine.exec.Execution}. */
@NullMarked
package dev.coppice.engine.exec;

import org.jspecify.annotations.NullMarked;
