/** The command line, which starts the shell or the demo. Both use Coppice through JDBC. */
@NullMarked
package dev.coppice.cli;

import org.jspecify.annotations.NullMarked;
