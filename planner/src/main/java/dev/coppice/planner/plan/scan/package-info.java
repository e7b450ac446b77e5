/** The parts of a scan node: what it reads, and what restricts its rows. */
@NullMarked
package dev.coppice.planner.plan.scan;

import org.jspecify.annotations.NullMarked;
