/** CREATE, ALTER and REFRESH of views and materialized views. */
@NullMarked
package dev.coppice.engine.command.view;

import org.jspecify.annotations.NullMarked;
