/**
 * The partitioning methods: which partition takes a key, and which may hold some of a set of keys.
 * It knows nothing of tables or segments. Start with {@link
 * dev.coppice.storage.partition.Partitioner}.
 */
@NullMarked
package dev.coppice.storage.partition;

import org.jspecify.annotations.NullMarked;
