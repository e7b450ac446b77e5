/** The command line of the benchmarks. Each is a {@code Suite} that the harness loads and runs. */
@NullMarked
package dev.coppice.bench;

import org.jspecify.annotations.NullMarked;
