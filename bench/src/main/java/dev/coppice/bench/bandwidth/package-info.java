/** The bytes a second that a plain scan reads, beside what the machine's memory delivers. */
@NullMarked
package dev.coppice.bench.bandwidth;

import org.jspecify.annotations.NullMarked;
