package dev.coppice.engine.file;

/** A column's position in a file, and its place in the {@link Target}. */
public record Link(int position, int place) {}
