/** Window functions. Start with {@link dev.coppice.engine.window.Windowing}. */
@NullMarked
package dev.coppice.engine.window;

import org.jspecify.annotations.NullMarked;
