/** The calendar, and the masks that read and write dates. */
@NullMarked
package dev.coppice.engine.kernel.datetime;

import org.jspecify.annotations.NullMarked;
