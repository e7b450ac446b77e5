package dev.coppice.storage.catalog;

import java.security.SecureRandom;

/** Ids that processes can draw without agreeing with each other: 63 random bits. */
final class Ids {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Ids() {}

  static long next() {
    return RANDOM.nextLong() >>> 1;
  }
}
