package dev.coppice.storage.catalog;

/** A foreign key, with the table that has it. */
public record Reference(Table child, Constraint.ForeignKey key) {}
