package dev.coppice.storage.catalog;

import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;

/** A foreign key, with the table that has it. */
public record ForeignKeyReference(Table child, Constraint.ForeignKey key) {}
