package dev.coppice.engine.file.copy;

import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** A file that is written under a hidden name, and takes its own only when it is whole. */
public final class AtomicFile implements AutoCloseable {
  /** A channel copies all that it is given to native memory, and keeps that for the thread. */
  private static final int BYTES_PER_WRITE = 1 << 20;

  /** The disk then works while the next rows are encoded, and little is left for the end. */
  private static final int BYTES_PER_SYNC = 1 << 24;

  private final Path target;
  private final boolean overwrites;
  private final Path draft;
  private final FileChannel channel;
  private long size;

  public AtomicFile(Path target, boolean overwrites) {
    this.target = target;
    this.overwrites = overwrites;
    draft = target.resolveSibling(".coppice-" + UUID.randomUUID() + ".tmp");
    if (!overwrites && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw taken();
    }
    try {
      channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw failure(e);
    }
    try {
      keepPermissions();
    } catch (IOException e) {
      close();
      throw failure(e);
    }
  }

  /** A private file stays private when it is replaced. */
  private void keepPermissions() throws IOException {
    if (Files.exists(target)
        && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
  }

  /** Returns the offset at which the bytes start. */
  long append(ByteBuffer bytes) {
    long start = size;
    try {
      for (int at = bytes.position(); at < bytes.limit(); ) {
        at += channel.write(bytes.slice(at, Math.min(BYTES_PER_WRITE, bytes.limit() - at)));
      }
    } catch (IOException e) {
      throw failure(e);
    }
    size += bytes.remaining();
    if (size / BYTES_PER_SYNC > start / BYTES_PER_SYNC) {
      Scheduler.waitFor(this::sync);
    }
    return start;
  }

  private void sync() {
    try {
      channel.force(false);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Gives the file its name, unless the statement has been stopped. */
  public void publish() {
    try {
      channel.force(true);
      channel.close();
      YieldPoint.pass();
      if (overwrites) {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        linkUnlessTaken();
      }
    } catch (FileAlreadyExistsException e) {
      throw taken();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Unlike a move, a link looks and acts in one step. Not every file system has links. */
  private void linkUnlessTaken() throws IOException {
    try {
      Files.createLink(target, draft);
    } catch (UnsupportedOperationException | FileSystemException e) {
      Files.move(draft, target);
    }
  }

  private CoppiceException taken() {
    return new CoppiceException(
        ErrorCode.IO, target + " exists already; add the option OVERWRITE to replace it");
  }

  private CoppiceException failure(IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof FileSystemException known ? known.getReason() : cause.getMessage();
    return new CoppiceException(
        ErrorCode.IO, "cannot write to " + target + (reason == null ? "" : ": " + reason), cause);
  }

  @Override
  public void close() {
    try {
      try {
        channel.close();
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
