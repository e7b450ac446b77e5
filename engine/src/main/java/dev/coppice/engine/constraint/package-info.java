/**
 * Enforces PRIMARY KEY, UNIQUE, CHECK and FOREIGN KEY. A statement first makes its changes; {@link
 * dev.coppice.engine.constraint.ConstraintChecker} then searches for a row that breaks a rule, with
 * small plans that start from the changed rows. NOT NULL is the table writer's to check. A commit
 * runs the same searches for the rows that other transactions have committed meanwhile.
 */
@NullMarked
package dev.coppice.engine.constraint;

import org.jspecify.annotations.NullMarked;
