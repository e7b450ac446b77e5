/** The one exception that Coppice throws, and the codes that sort its causes. */
@NullMarked
package dev.coppice.storage.core.error;

import org.jspecify.annotations.NullMarked;
