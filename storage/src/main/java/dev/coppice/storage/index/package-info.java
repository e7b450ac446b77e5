/**
 * A segment's piece of a local bitmap index. Start with {@link
 * dev.coppice.storage.index.SegmentIndex}.
 */
@NullMarked
package dev.coppice.storage.index;

import org.jspecify.annotations.NullMarked;
