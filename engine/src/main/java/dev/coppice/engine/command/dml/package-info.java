/** INSERT, UPDATE, DELETE, MERGE and COPY. */
@NullMarked
package dev.coppice.engine.command.dml;

import org.jspecify.annotations.NullMarked;
