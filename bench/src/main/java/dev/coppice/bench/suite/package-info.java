/** What a benchmark consists of: tables, their rows, and queries. Start at {@code Suite}. */
@NullMarked
package dev.coppice.bench.suite;

import org.jspecify.annotations.NullMarked;
