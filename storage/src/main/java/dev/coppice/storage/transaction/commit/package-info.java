/**
 * How threads and processes share one directory: locks, pins, commits and the deletion of files.
 * Start with the invariants in {@code Committer}; {@link
 * dev.coppice.storage.transaction.commit.Database} ties the parts together.
 */
@NullMarked
package dev.coppice.storage.transaction.commit;

import org.jspecify.annotations.NullMarked;
