/** The Star Schema Benchmark: a seeded generator for each of its five tables, and its queries. */
@NullMarked
package dev.coppice.bench.ssb;

import org.jspecify.annotations.NullMarked;
