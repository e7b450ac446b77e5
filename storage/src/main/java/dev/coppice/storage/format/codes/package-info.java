/**
 * Unsigned whole numbers, one for each row, in as few bits as lets any of them be read alone: the
 * codes of a column, or the offsets of its texts. Start with {@link
 * dev.coppice.storage.format.codes.Codes}.
 */
@NullMarked
package dev.coppice.storage.format.codes;

import org.jspecify.annotations.NullMarked;
