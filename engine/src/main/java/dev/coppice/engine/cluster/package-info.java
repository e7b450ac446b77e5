/**
 * Writes rows in the order of their table's clustering. {@link
 * dev.coppice.engine.cluster.ClusterSort} does that with ordinary queries over the rows' files, so
 * its joins and sorts use all threads, and spill.
 */
@NullMarked
package dev.coppice.engine.cluster;

import org.jspecify.annotations.NullMarked;
