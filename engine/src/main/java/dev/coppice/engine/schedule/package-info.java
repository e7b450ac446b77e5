/** Shares the process's threads and memory between statements. */
@NullMarked
package dev.coppice.engine.schedule;

import org.jspecify.annotations.NullMarked;
