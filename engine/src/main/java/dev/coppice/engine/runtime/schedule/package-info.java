/** Shares the process's threads between statements, stops statements, and lists those that run. */
@NullMarked
package dev.coppice.engine.runtime.schedule;

import org.jspecify.annotations.NullMarked;
