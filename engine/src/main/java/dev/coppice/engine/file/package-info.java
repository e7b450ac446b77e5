/** What all formats of users' files share: COPY's options, column mapping and rejected rows. */
@NullMarked
package dev.coppice.engine.file;

import org.jspecify.annotations.NullMarked;
