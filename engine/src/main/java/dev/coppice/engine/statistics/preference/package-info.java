/** Parses the arguments of DBMS_STATS: object names, preferences and method_opt. */
@NullMarked
package dev.coppice.engine.statistics.preference;

import org.jspecify.annotations.NullMarked;
