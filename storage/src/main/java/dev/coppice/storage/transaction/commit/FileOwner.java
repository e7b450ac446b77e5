package dev.coppice.storage.transaction.commit;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * This process as a writer of files. Its random number is in the name of each, and its byte in the
 * lock file tells other processes that those which the log does not name may yet be committed.
 */
final class FileOwner {
  private static final Pattern FILE_NAME = Pattern.compile("([0-9a-f]{15})-[0-9]+\\..+");

  private final long number;
  private final String prefix;
  private final AtomicLong fileCount = new AtomicLong();

  private FileOwner(long number) {
    this.number = number;
    this.prefix = prefixOf(number);
  }

  /** How the names of an owner's files begin. */
  static String prefixOf(long number) {
    return "%015x-".formatted(number);
  }

  static FileOwner claim(LockFile locks) throws IOException {
    long number = new SecureRandom().nextLong() >>> (Long.SIZE - LockFile.OWNER_BITS);
    if (!locks.tryOwn(number)) {
      throw new IOException("another program has locked " + LockFile.NAME);
    }
    return new FileOwner(number);
  }

  String newFileName(String extension) {
    return prefix + fileCount.incrementAndGet() + "." + extension;
  }

  /** Who wrote a file. Empty for this owner's files, and for those that are not Coppice's. */
  OptionalLong otherOwnerOf(String fileName) {
    Matcher name = FILE_NAME.matcher(fileName);
    return name.matches()
        ? LongStream.of(Long.parseLong(name.group(1), 16))
            .filter(owner -> owner != number)
            .findAny()
        : OptionalLong.empty();
  }
}
