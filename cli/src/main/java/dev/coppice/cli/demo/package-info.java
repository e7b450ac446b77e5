/** A tour of an example retail warehouse, which the SQL scripts among the resources build. */
@NullMarked
package dev.coppice.cli.demo;

import org.jspecify.annotations.NullMarked;
