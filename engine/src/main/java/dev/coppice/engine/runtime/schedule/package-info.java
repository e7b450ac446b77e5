/** Shares the process's threads and memory between statements. */
@NullMarked
package dev.coppice.engine.runtime.schedule;

import org.jspecify.annotations.NullMarked;
