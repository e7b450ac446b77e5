/**
 * Resolves names and checks grouping. Start with {@link
 * dev.coppice.planner.calcite.validate.Validator}.
 */
@NullMarked
package dev.coppice.planner.calcite.validate;

import org.jspecify.annotations.NullMarked;
