package dev.coppice.engine.file;

import dev.coppice.storage.Store;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Decides which files a session may read and write. */
public record FileAccess(boolean enabled, Store store) {
  /** The file that a statement names. A relative path starts at the working directory. */
  public Path resolve(String name) {
    Path file = pathOf(name, "read");
    if (store.contains(file)) {
      throw new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "cannot read %s, which is inside the database directory; move it elsewhere"
              .formatted(name));
    }
    // A pipe will not do: a statement that loses a conflict reads its file again.
    if (!Files.isRegularFile(file)) {
      throw new CoppiceException(
          ErrorCode.IO,
          Files.exists(file)
              ? name + " is not a regular file"
              : "there is no file " + file.toAbsolutePath());
    }
    return file;
  }

  /** The file, or those that a pattern finds or a directory holds. There must be at least one. */
  public List<Path> resolveAll(String name) {
    requireEnabled(name, "read");
    boolean isDirectory = new File(name).isDirectory() && !store.contains(pathOf(name, "read"));
    if (!isDirectory && (!Glob.isPattern(name) || new File(name).exists())) {
      return List.of(resolve(name));
    }
    List<Path> files =
        isDirectory
            ? Glob.filesIn(pathOf(name, "read"), "**")
            : Glob.filesOf(name, directory -> pathOf(directory, "read"));
    if (files.isEmpty()) {
      throw new CoppiceException(ErrorCode.IO, "no file matches " + name);
    }
    return files.stream().map(file -> resolve(file.toString())).toList();
  }

  /** A directory that a statement wants to read from. */
  public Path resolveDirectory(String name) {
    return pathOf(name, "read");
  }

  /** The place that a statement wants to write to. */
  public Path resolveForWriting(String name) {
    return pathOf(name, "write to");
  }

  /** The real place of a file to be made or replaced, with every link followed. */
  public Path resolveOutput(String name) {
    Path given = resolveForWriting(name).toAbsolutePath();
    Path directory = given.getParent();
    if (store.contains(given) || (directory != null && store.contains(directory))) {
      throw new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "cannot write to %s, which is inside the database directory; choose another place"
              .formatted(name));
    }
    boolean exists = Files.exists(given, LinkOption.NOFOLLOW_LINKS);
    if (directory == null || name.endsWith("/") || (exists && !Files.isRegularFile(given))) {
      throw new CoppiceException(
          ErrorCode.IO, "cannot write to %s, which is not a regular file".formatted(name));
    } else if (!Files.isDirectory(directory)) {
      throw new CoppiceException(
          ErrorCode.IO,
          "cannot write to %s, as there is no directory %s".formatted(name, directory));
    }
    try {
      return exists ? given.toRealPath() : directory.toRealPath().resolve(given.getFileName());
    } catch (IOException e) {
      throw new CoppiceException(ErrorCode.IO, "cannot find the real path of " + name, e);
    }
  }

  public static CoppiceException cannotOpen(Path file, IOException cause) {
    return new CoppiceException(
        ErrorCode.IO, "cannot open %s; check its permissions".formatted(file), cause);
  }

  private void requireEnabled(String name, String action) {
    if (!enabled) {
      throw new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "cannot %s %s, as the connection has file_access=false, which read_only=true implies; connect with file_access=true"
              .formatted(action, name));
    }
  }

  private Path pathOf(String name, String action) {
    requireEnabled(name, action);
    if (name.isEmpty()) {
      throw new CoppiceException(ErrorCode.IO, "'' is not a file name");
    }
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new CoppiceException(ErrorCode.IO, Values.toSql(name) + " is not a file name", e);
    }
  }
}
