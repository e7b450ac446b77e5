/** What DBMS_STATS can be asked for: names, preferences and method_opt, read from their text. */
@NullMarked
package dev.coppice.engine.statistics.preference;

import org.jspecify.annotations.NullMarked;
