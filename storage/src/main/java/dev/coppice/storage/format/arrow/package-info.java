/**
 * Segments as Arrow IPC files, written and read in place with Arrow's FlatBuffers classes alone.
 * Its stock readers and writers need a JVM flag, which a JDBC driver cannot ask for.
 */
@NullMarked
package dev.coppice.storage.format.arrow;

import org.jspecify.annotations.NullMarked;
