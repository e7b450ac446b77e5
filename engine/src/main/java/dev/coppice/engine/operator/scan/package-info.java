/**
 * Reads tables, skipping whatever their restrictions rule out. Start with {@link
 * dev.coppice.engine.operator.scan.TableScan}.
 */
@NullMarked
package dev.coppice.engine.operator.scan;

import org.jspecify.annotations.NullMarked;
