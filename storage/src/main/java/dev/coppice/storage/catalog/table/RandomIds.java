package dev.coppice.storage.catalog.table;

import java.security.SecureRandom;

/** Ids that processes can draw without agreeing with each other: 63 random bits. */
public final class RandomIds {
  private static final SecureRandom RANDOM = new SecureRandom();

  private RandomIds() {}

  public static long next() {
    return RANDOM.nextLong() >>> 1;
  }
}
