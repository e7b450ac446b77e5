/**
 * The commit log: its bytes, and the state that replaying it gives. Start with {@link
 * dev.coppice.storage.transaction.log.Log}; docs/internals/format.md describes the files.
 */
@NullMarked
package dev.coppice.storage.transaction.log;

import org.jspecify.annotations.NullMarked;
