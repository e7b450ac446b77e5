/**
 * FSST (Boncz, Neumann and Leis, 2020): compresses short texts with a table of frequent symbols.
 */
@NullMarked
package dev.coppice.storage.format.fsst;

import org.jspecify.annotations.NullMarked;
