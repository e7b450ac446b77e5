package dev.coppice.storage.catalog.table;

import dev.coppice.storage.partition.PartitionBound;

/** A name and a bound, without rows: a composite table's partition, or a line of its template. */
public record PartitionHeader(String name, PartitionBound bound) {}
