/** CREATE, ALTER and DROP of tables, indexes, sequences and schemas. */
@NullMarked
package dev.coppice.engine.command.ddl;

import org.jspecify.annotations.NullMarked;
