/** Moves rows between tables and files of any format. */
@NullMarked
package dev.coppice.engine.file.copy;

import org.jspecify.annotations.NullMarked;
