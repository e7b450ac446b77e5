/**
 * A segment's piece of a local bitmap index. Start with {@link
 * dev.coppice.storage.format.index.SegmentIndex}.
 */
@NullMarked
package dev.coppice.storage.format.index;

import org.jspecify.annotations.NullMarked;
