package dev.coppice.storage.log;

/** The snapshot versions, both ends included, whose readers may need a file. */
public record Lifetime(long first, long last) {}
