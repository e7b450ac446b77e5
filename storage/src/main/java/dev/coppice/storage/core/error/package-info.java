/** The one exception that Coppice throws, its error codes, and the product's limits. */
@NullMarked
package dev.coppice.storage.core.error;

import org.jspecify.annotations.NullMarked;
