package dev.coppice.storage.catalog;

import dev.coppice.storage.partition.Bound;

/** A name and a bound, without rows: a composite table's partition, or a line of its template. */
public record Heading(String name, Bound bound) {}
