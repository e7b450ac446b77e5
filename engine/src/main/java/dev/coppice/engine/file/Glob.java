package dev.coppice.engine.file;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * The files whose paths fit a pattern with {@code *}, {@code **}, {@code ?}, {@code []} or {@code
 * {}}.
 */
final class Glob {
  private static final Pattern SPECIAL = Pattern.compile("[*?\\[{]");

  private Glob() {}

  static boolean isPattern(String name) {
    return SPECIAL.matcher(name).find();
  }

  /** In the order of their names, and without those that {@link #isPassedOver}. */
  static List<Path> filesOf(String pattern, Function<String, Path> paths) {
    Matcher special = SPECIAL.matcher(pattern);
    int cut =
        special.find()
            ? pattern.replace(File.separatorChar, '/').lastIndexOf('/', special.start()) + 1
            : 0;
    Path directory = paths.apply(cut == 0 ? "." : pattern.substring(0, cut));
    String rest = pattern.substring(cut).replace(File.separatorChar, '/');
    return Files.isDirectory(directory) ? filesIn(directory, rest) : List.of();
  }

  /** The same for a pattern that starts at a directory. */
  static List<Path> filesIn(Path directory, String rest) {
    int depth = rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length;
    try {
      // As in a shell, **/ also stands for no directory at all.
      PathMatcher matcher =
          directory
              .getFileSystem()
              .getPathMatcher(
                  "glob:" + (rest.contains("{") ? rest : rest.replace("**/", "{**/,}")));
      List<Path> found = new ArrayList<>();
      Files.walkFileTree(
          directory,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          depth,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
              return !inner.equals(directory) && isPassedOver(inner, rest)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()
                  && !isPassedOver(file, rest)
                  && matcher.matches(directory.relativize(file))) {
                found.add(file.normalize());
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException cause)
                throws IOException {
              return !file.equals(directory) && isPassedOver(file, rest)
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, cause);
            }
          });
      return found.stream().sorted().toList();
    } catch (IOException | PatternSyntaxException e) {
      throw new CoppiceException(
          ErrorCode.IO,
          "cannot list the files %s: %s"
              .formatted(directory + File.separator + rest, e.getMessage()),
          e);
    }
  }

  /**
   * Hidden names hold locks and copies. Those with an underscore hold Hadoop's markers and
   * unfinished output, unless they are a column's folder or the pattern spells the underscore out.
   */
  private static boolean isPassedOver(Path file, String pattern) {
    String name = file.getFileName().toString();
    if (!name.startsWith("_") || (name.contains("=") && Files.isDirectory(file))) {
      return name.startsWith(".");
    }
    return Stream.of(pattern.split("/"))
        .filter(part -> part.startsWith("_"))
        .map(part -> file.getFileSystem().getPathMatcher("glob:" + part))
        .noneMatch(part -> part.matches(file.getFileName()));
  }
}
