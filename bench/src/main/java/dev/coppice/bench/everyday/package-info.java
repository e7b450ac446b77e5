/** The everyday benchmark: many kinds of queries, changes and file work, at two sizes. */
@NullMarked
package dev.coppice.bench.everyday;

import org.jspecify.annotations.NullMarked;
