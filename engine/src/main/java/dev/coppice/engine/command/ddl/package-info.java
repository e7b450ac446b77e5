/** CREATE, ALTER and DROP. Start with {@link dev.coppice.engine.command.ddl.DefinitionCommands}. */
@NullMarked
package dev.coppice.engine.command.ddl;

import org.jspecify.annotations.NullMarked;
