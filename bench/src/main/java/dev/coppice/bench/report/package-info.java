/** What a benchmark shows: a table of times, and a chart. */
@NullMarked
package dev.coppice.bench.report;

import org.jspecify.annotations.NullMarked;
