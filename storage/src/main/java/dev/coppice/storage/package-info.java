/** The way into a database directory. Start with {@link dev.coppice.storage.Store}. */
@NullMarked
package dev.coppice.storage;

import org.jspecify.annotations.NullMarked;
