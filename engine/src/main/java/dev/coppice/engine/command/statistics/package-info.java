/** The procedures of DBMS_STATS. */
@NullMarked
package dev.coppice.engine.command.statistics;

import org.jspecify.annotations.NullMarked;
