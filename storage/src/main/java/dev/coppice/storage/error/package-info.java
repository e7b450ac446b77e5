/** The one exception that Coppice throws, and the codes that sort its causes. */
@NullMarked
package dev.coppice.storage.error;

import org.jspecify.annotations.NullMarked;
