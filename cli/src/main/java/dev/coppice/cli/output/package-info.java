/** Prints results as tables, CSV or JSON, without holding a large one in memory. */
@NullMarked
package dev.coppice.cli.output;

import org.jspecify.annotations.NullMarked;
