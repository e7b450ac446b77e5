/** Window functions. Start with {@link dev.coppice.engine.operator.window.WindowOperator}. */
@NullMarked
package dev.coppice.engine.operator.window;

import org.jspecify.annotations.NullMarked;
