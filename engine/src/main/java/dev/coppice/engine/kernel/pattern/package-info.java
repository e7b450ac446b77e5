/**
 * LIKE and regular expressions, on the bytes of a text. Both become a {@link
 * dev.coppice.engine.kernel.pattern.PatternProgram}: a DFA tells whether it matches, and a
 * backtracker where.
 */
@NullMarked
package dev.coppice.engine.kernel.pattern;

import org.jspecify.annotations.NullMarked;
