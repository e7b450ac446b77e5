package dev.coppice.planner.statement;

import org.jspecify.annotations.Nullable;

/**
 * {@code PARTITION name VALUES LESS THAN (bound)}.
 *
 * @param bound null for MAXVALUE. The planner evaluates it, once the key's type is known.
 */
public record PartitionDefinition(String name, @Nullable Query bound) {}
