/**
 * Replays a transaction on the newest snapshot, and finds its conflicts. Start with {@link
 * dev.coppice.storage.transaction.conflict.Rebase}.
 */
@NullMarked
package dev.coppice.storage.transaction.conflict;

import org.jspecify.annotations.NullMarked;
