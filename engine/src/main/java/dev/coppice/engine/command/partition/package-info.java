/** Partition maintenance: ADD, DROP, SPLIT, MERGE, MOVE and EXCHANGE. */
@NullMarked
package dev.coppice.engine.command.partition;

import org.jspecify.annotations.NullMarked;
