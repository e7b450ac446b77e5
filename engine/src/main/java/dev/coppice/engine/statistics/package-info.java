/** Gathering: which leaves must be read, and the making of their histograms. */
@NullMarked
package dev.coppice.engine.statistics;

import org.jspecify.annotations.NullMarked;
