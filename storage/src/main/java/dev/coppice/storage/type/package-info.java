/** SQL types, and single values of them. Start with {@link dev.coppice.storage.type.DataType}. */
@NullMarked
package dev.coppice.storage.type;

import org.jspecify.annotations.NullMarked;
