package dev.coppice.storage.catalog;

import dev.coppice.storage.type.DataType;

/** A column of a table. */
public record Column(String name, DataType type, boolean nullable) {}
