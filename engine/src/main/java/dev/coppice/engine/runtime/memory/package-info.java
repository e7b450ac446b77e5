/** Counts the memory of statements against {@code memory_limit}, and owns their spill files. */
@NullMarked
package dev.coppice.engine.runtime.memory;

import org.jspecify.annotations.NullMarked;
