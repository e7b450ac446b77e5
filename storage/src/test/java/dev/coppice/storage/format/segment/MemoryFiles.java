package dev.coppice.storage.format.segment;

import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.file.MappingLease;
import dev.coppice.storage.file.VerificationPolicy;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Data files on the heap, where a test can damage them. */
public final class MemoryFiles implements DataFiles {
  private final Map<String, byte[]> contents = new ConcurrentHashMap<>();
  private final VerificationPolicy verification = new VerificationPolicy();
  private final AtomicInteger counter = new AtomicInteger();

  public byte[] bytesOf(DataFile file) {
    return contents.get(file.name());
  }

  @Override
  public String write(String extension, List<ByteBuffer> content) {
    String name = counter.incrementAndGet() + "." + extension;
    contents.put(name, new FileImage(content, 0).inMemory().array());
    return name;
  }

  @Override
  public VerificationPolicy verification() {
    return verification;
  }

  @Override
  public <T> MappingLease<T> open(DataFile file, Class<T> type, Function<ByteBuffer, T> reader) {
    T read = reader.apply(ByteBuffer.wrap(bytesOf(file)));
    return new MappingLease<>() {
      @Override
      public T get() {
        return read;
      }

      @Override
      public void close() {}
    };
  }
}
