/** Reads statements from a script or a person, runs them, and reports errors by their line. */
@NullMarked
package dev.coppice.cli.shell;

import org.jspecify.annotations.NullMarked;
