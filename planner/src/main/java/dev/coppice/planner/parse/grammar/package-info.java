/** The parser that ANTLR generates from {@code Coppice.g4}, and helpers for reading its trees. */
@NullMarked
package dev.coppice.planner.parse.grammar;

import org.jspecify.annotations.NullMarked;
