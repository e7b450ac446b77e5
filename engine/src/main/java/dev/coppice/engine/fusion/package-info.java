/**
 * Fused loops: Java source that does all of an expression's steps for one row at a time, compiled
 * at run time. A loop only speeds up batches that are sure to succeed. The kernels do all others.
 */
@NullMarked
package dev.coppice.engine.fusion;

import org.jspecify.annotations.NullMarked;
