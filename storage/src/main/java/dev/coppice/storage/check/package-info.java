/**
 * CHECK DATABASE and RESTORE DAMAGED FILES, which read every file of a snapshot again. Start with
 * {@link dev.coppice.storage.check.DatabaseCheck}.
 */
@NullMarked
package dev.coppice.storage.check;

import org.jspecify.annotations.NullMarked;
