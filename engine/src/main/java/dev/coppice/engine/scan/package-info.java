/**
 * Reads tables, skipping whatever their restrictions rule out. Start with {@link
 * dev.coppice.engine.scan.TableScan}.
 */
@NullMarked
package dev.coppice.engine.scan;

import org.jspecify.annotations.NullMarked;
