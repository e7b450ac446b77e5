/**
 * The built-in functions, a family to a class. Each form of a function is one {@link
 * dev.coppice.engine.function.ScalarOverload}: its name, what it accepts, its result type and its
 * kernel. Start with {@link dev.coppice.engine.function.Functions}.
 */
@NullMarked
package dev.coppice.engine.function;

import org.jspecify.annotations.NullMarked;
