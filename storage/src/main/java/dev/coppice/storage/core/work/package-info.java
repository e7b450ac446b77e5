/** Creates threads, and provides the check by which long work is cancelled or paused. */
@NullMarked
package dev.coppice.storage.core.work;

import org.jspecify.annotations.NullMarked;
