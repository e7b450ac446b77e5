/** Files on disk: the seam that all access crosses, and the cache of mappings. */
@NullMarked
package dev.coppice.storage.file;

import org.jspecify.annotations.NullMarked;
