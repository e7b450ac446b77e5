package dev.coppice.storage.transaction.log;

/** The snapshot versions, both ends included, whose readers may need a file. */
public record FileLifetime(long first, long last) {}
