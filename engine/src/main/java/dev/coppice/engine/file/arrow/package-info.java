/** Users' Arrow IPC files and streams. Segments use {@code storage.format.arrow} instead. */
@NullMarked
package dev.coppice.engine.file.arrow;

import org.jspecify.annotations.NullMarked;
