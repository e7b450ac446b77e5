/**
 * The values that a column may have, which every level of a scan asks about. Start with {@link
 * dev.coppice.storage.set.ValueSet}.
 */
@NullMarked
package dev.coppice.storage.set;

import org.jspecify.annotations.NullMarked;
