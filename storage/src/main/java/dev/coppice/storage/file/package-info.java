/** Access to files on disk, and the cache of memory-mapped data files. */
@NullMarked
package dev.coppice.storage.file;

import org.jspecify.annotations.NullMarked;
