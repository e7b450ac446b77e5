/** What a write of segments borrows from its statement: threads, memory and spill files. */
@NullMarked
package dev.coppice.engine.runtime;

import org.jspecify.annotations.NullMarked;
