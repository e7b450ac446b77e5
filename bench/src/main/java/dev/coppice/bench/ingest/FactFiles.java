package dev.coppice.bench.ingest;

import com.google.common.io.Closer;
import dev.coppice.bench.suite.Dataset;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * The same facts in two CSV files.
 *
 * @param ordered by date, as an export of a partitioned table has them
 * @param mixed with the months of neighbouring lines at random, as the benchmark's own generator
 *     has them
 */
record FactFiles(Path ordered, Path mixed) {
  /** Writes them, unless the directory has them already. The table's chunks must be its months. */
  static FactFiles in(Path directory, Dataset table) throws IOException {
    FactFiles files =
        new FactFiles(directory.resolve("ordered.csv"), directory.resolve("mixed.csv"));
    Path finished = directory.resolve("written");
    if (!Files.exists(finished)) {
      Files.createDirectories(directory);
      List<Path> months =
          table.chunks().parallelStream().map(chunk -> write(table, chunk, directory)).toList();
      join(months, files.ordered, count -> 0);
      join(months, files.mixed, new SplittableRandom(1)::nextInt);
      for (Path month : months) {
        Files.delete(month);
      }
      Files.createFile(finished);
    }
    return files;
  }

  private static Path write(Dataset table, Dataset.Chunk chunk, Path directory) {
    try {
      return table.writeCsv(chunk, directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes each line from one of the parts that have some left. */
  private static void join(List<Path> parts, Path whole, IntUnaryOperator choice)
      throws IOException {
    try (Closer closer = Closer.create();
        BufferedWriter out = Files.newBufferedWriter(whole)) {
      List<BufferedReader> open = new ArrayList<>();
      String header = "";
      for (Path part : parts) {
        open.add(closer.register(Files.newBufferedReader(part)));
        header = open.get(open.size() - 1).readLine();
      }
      out.append(header).append('\n');
      while (!open.isEmpty()) {
        int chosen = choice.applyAsInt(open.size());
        String line = open.get(chosen).readLine();
        if (line == null) {
          open.remove(chosen);
        } else {
          out.append(line).append('\n');
        }
      }
    }
    // Or the system would write it out while a load is timed.
    try (FileChannel written = FileChannel.open(whole, StandardOpenOption.WRITE)) {
      written.force(true);
    }
  }
}
