/** Finds the files that COPY or a query names, and moves rows between them and tables. */
@NullMarked
package dev.coppice.engine.file.copy;

import org.jspecify.annotations.NullMarked;
