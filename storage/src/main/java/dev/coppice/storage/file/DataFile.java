package dev.coppice.storage.file;

/**
 * An immutable file of a segment, an index or key ranks.
 *
 * @param name its name in the data directory, which is never used again
 * @param footerChecksum the CRC32C of its footer, which holds the checksums of all the rest
 */
public record DataFile(String name, long length, int footerChecksum) {
  /** Of the files of key ranks, which segments share. */
  public static final String RANKS_EXTENSION = "ranks";

  public boolean holdsRanks() {
    return name.endsWith("." + RANKS_EXTENSION);
  }
}
