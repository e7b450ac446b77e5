/** What names stand for while a statement is bound: tables, views, files and system views. */
@NullMarked
package dev.coppice.planner.bind.scope;

import org.jspecify.annotations.NullMarked;
