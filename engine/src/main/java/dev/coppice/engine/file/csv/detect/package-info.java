/** The sniffers, which work out the delimiter, header, types and notations of a file. */
@NullMarked
package dev.coppice.engine.file.csv.detect;

import org.jspecify.annotations.NullMarked;
