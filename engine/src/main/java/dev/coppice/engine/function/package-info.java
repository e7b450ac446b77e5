/**
 * The built-in functions, a family to a class. Each overload states what it accepts, its result
 * type, its traits, and its kernel or accumulator. Start with {@link
 * dev.coppice.engine.function.Functions}.
 */
@NullMarked
package dev.coppice.engine.function;

import org.jspecify.annotations.NullMarked;
