/** Binds INSERT, UPDATE, DELETE and MERGE, each as a query that gives the changed rows. */
@NullMarked
package dev.coppice.planner.calcite.dml;

import org.jspecify.annotations.NullMarked;
