/**
 * SQL types, and single values of them. Start with {@link dev.coppice.storage.core.type.DataType}.
 */
@NullMarked
package dev.coppice.storage.core.type;

import org.jspecify.annotations.NullMarked;
