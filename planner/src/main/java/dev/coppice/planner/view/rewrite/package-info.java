/**
 * Materialized views: what a view stores, the plans that keep it, and the proof that a query can
 * read it in place of its tables.
 */
@NullMarked
package dev.coppice.planner.view.rewrite;

import org.jspecify.annotations.NullMarked;
