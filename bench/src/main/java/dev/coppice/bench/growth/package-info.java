/** How Coppice's costs grow with the size of a database. There is no other engine to compare. */
@NullMarked
package dev.coppice.bench.growth;

import org.jspecify.annotations.NullMarked;
