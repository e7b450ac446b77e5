/**
 * The views that describe the database and the session: the USER_ views, V$SQL_PARTITIONS,
 * PLAN_TABLE and DBMS_XPLAN.DISPLAY. Start with {@link dev.coppice.engine.dictionary.Dictionary}.
 */
@NullMarked
package dev.coppice.engine.dictionary;

import org.jspecify.annotations.NullMarked;
