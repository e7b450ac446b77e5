/** Makes threads, and lets whoever runs long work interrupt it. */
@NullMarked
package dev.coppice.storage.core.work;

import org.jspecify.annotations.NullMarked;
