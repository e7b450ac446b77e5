/** DatabaseMetaData. */
@NullMarked
package dev.coppice.engine.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
