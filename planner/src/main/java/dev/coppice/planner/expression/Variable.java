package dev.coppice.planner.expression;

import dev.coppice.storage.type.DataType;

/**
 * A column of a plan. One node defines it, and those above refer to it, wherever it stands in their
 * rows; so joins can be reordered and columns dropped with nothing to renumber.
 *
 * @param id unique within a statement
 * @param name for plans only
 */
public record Variable(int id, String name, DataType type) implements Expression {}
