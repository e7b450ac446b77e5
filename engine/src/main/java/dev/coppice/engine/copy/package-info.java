/**
 * Files as rows of a table, for COPY. A file is either read as it was meant or refused with the
 * line that is wrong. Start with {@link dev.coppice.engine.copy.CsvSource}.
 */
@NullMarked
package dev.coppice.engine.copy;

import org.jspecify.annotations.NullMarked;
