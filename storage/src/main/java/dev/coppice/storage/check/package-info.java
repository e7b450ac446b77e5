/**
 * Reads a snapshot's files afresh and proves them sound. Start with {@link
 * dev.coppice.storage.check.DatabaseCheck}.
 */
@NullMarked
package dev.coppice.storage.check;

import org.jspecify.annotations.NullMarked;
