/** Turns the parse trees of CREATE, ALTER and DROP into statement records. */
@NullMarked
package dev.coppice.planner.parse.ddl;

import org.jspecify.annotations.NullMarked;
