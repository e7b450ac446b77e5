/**
 * The values that a column may have, which every level of a scan asks about. Start with {@link
 * dev.coppice.storage.core.set.ValueSet}.
 */
@NullMarked
package dev.coppice.storage.core.set;

import org.jspecify.annotations.NullMarked;
