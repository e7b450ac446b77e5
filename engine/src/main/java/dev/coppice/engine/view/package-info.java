/**
 * Refreshes materialized views, on demand and at commit, and estimates the size of proposed ones.
 */
@NullMarked
package dev.coppice.engine.view;

import org.jspecify.annotations.NullMarked;
