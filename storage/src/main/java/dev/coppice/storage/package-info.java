/**
 * Opens a database directory, and runs transactions on it. Start with {@link
 * dev.coppice.storage.Store}.
 */
@NullMarked
package dev.coppice.storage;

import org.jspecify.annotations.NullMarked;
