package dev.coppice.engine.file;

/** A column's position in a file, and its place in the {@link LoadTarget}. */
public record ColumnMapping(int position, int place) {}
