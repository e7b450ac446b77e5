package dev.coppice.storage.file;

/**
 * An immutable segment or index file.
 *
 * @param name its name in the data directory, which is never used again
 * @param footerChecksum the CRC32C of its footer, which holds the checksums of all the rest
 */
public record DataFile(String name, long length, int footerChecksum) {}
