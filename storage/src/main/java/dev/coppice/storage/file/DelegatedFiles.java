package dev.coppice.storage.file;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The data directory, for a process that works on behalf of a transaction elsewhere. It takes no
 * lock: that transaction's pin keeps what it reads, and its owner's byte keeps what it writes.
 */
public final class DelegatedFiles implements DataFiles {
  private final DataDirectory data;
  private final VerificationPolicy verification = new VerificationPolicy();
  private final @Nullable String stem;
  private final List<String> written = new ArrayList<>();

  private DelegatedFiles(Path directory, @Nullable String stem) {
    this.data = new DataDirectory(Disk.local(), directory);
    this.stem = stem;
  }

  public static DelegatedFiles forReading(Path directory) {
    return new DelegatedFiles(directory, null);
  }

  /**
   * The names of its files begin with the transaction's stem, and are its own however many share
   * that.
   */
  public static DelegatedFiles forWriting(Path directory, String stem) {
    return new DelegatedFiles(directory, stem + UUID.randomUUID());
  }

  @Override
  public String write(String extension, List<ByteBuffer> content) {
    String name;
    synchronized (written) {
      name =
          requireNonNull(stem, "these files are only for reading")
              + "-"
              + written.size()
              + "."
              + extension;
      written.add(name);
    }
    data.write(name, content);
    return name;
  }

  @Override
  public <T> MappingLease<T> open(DataFile file, Class<T> type, Function<ByteBuffer, T> reader) {
    return data.open(file, type, reader, verification);
  }

  @Override
  public VerificationPolicy verification() {
    return verification;
  }

  public void deleteWritten() {
    synchronized (written) {
      written.forEach(data::delete);
    }
  }

  /** Lets go of the files that others have deleted, whose space a mapping would keep. */
  public void unmapDeleted() {
    data.unmapDeleted();
  }
}
