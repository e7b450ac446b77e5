/** Keeps the rows of materialized views: refreshes, and what a commit owes to them. */
@NullMarked
package dev.coppice.engine.view;

import org.jspecify.annotations.NullMarked;
