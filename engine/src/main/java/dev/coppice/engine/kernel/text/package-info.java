/** Searching, cutting and building UTF-8 texts. */
@NullMarked
package dev.coppice.engine.kernel.text;

import org.jspecify.annotations.NullMarked;
