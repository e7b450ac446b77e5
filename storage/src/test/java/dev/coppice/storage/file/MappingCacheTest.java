package dev.coppice.storage.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MappingCacheTest {
  private static final Path DIRECTORY = Path.of("db");

  private final MappingCache cache = new MappingCache(8, 100_000);
  private final List<String> loaded = Collections.synchronizedList(new ArrayList<>());
  private final List<String> unmapped = Collections.synchronizedList(new ArrayList<>());

  private MappingLease<String> open(
      String name, ByteBuffer bytes, Function<ByteBuffer, String> reader) {
    MappingCache.FileLoader loader =
        () -> {
          loaded.add(name);
          return new Disk.Mapped(bytes, () -> unmapped.add(name));
        };
    return cache.open(new MappingCache.Key(DIRECTORY, name), loader, String.class, reader);
  }

  private MappingLease<String> open(String name) {
    return open(name, ByteBuffer.allocateDirect(1), bytes -> name + " " + bytes.order());
  }

  @Test
  void aFileIsReadOnceAndUnmappedAfterItsLastLease() {
    MappingLease<String> first = open("a");
    MappingLease<String> second = open("a");
    assertThat(second.get()).isEqualTo("a LITTLE_ENDIAN").isSameAs(first.get());
    cache.evictAll(DIRECTORY, name -> true);
    first.close();
    first.close();
    assertThat(unmapped).isEmpty();
    second.close();
    assertThat(unmapped).containsExactly("a");
    assertThatThrownBy(second::get).hasMessageContaining("closed");
  }

  @Test
  void idleFilesMakeRoomAndLeasedOnesStay() {
    try (MappingLease<String> held = open("held")) {
      IntStream.range(0, 100).forEach(file -> open("file" + file).close());
      assertThat(loaded.size() - unmapped.size()).isBetween(7, 8);
      assertThat(unmapped).doesNotContain("held", "file99");
      assertThat(held.get()).startsWith("held");
    }
  }

  @Test
  void filesOnTheHeapAreBoundedByTheirBytes() {
    open("mapped").close();
    IntStream.range(0, 20)
        .forEach(file -> open("file" + file, ByteBuffer.allocate(40_000), bytes -> "").close());
    assertThat(unmapped).hasSize(18).doesNotContain("mapped");
  }

  @Test
  void aFileThatItsReaderRefusesIsUnmappedAndTriedAgain() {
    Function<ByteBuffer, String> refuse =
        bytes -> {
          throw new IllegalStateException("bad footer");
        };
    assertThatThrownBy(() -> open("a", ByteBuffer.allocateDirect(1), refuse))
        .hasMessage("bad footer");
    assertThat(unmapped).containsExactly("a");
    assertThat(open("a").get()).startsWith("a");
  }

  @Test
  void aSlowReaderHoldsUpNoOtherFile() {
    Function<ByteBuffer, String> waitForOther =
        bytes -> CompletableFuture.supplyAsync(() -> open("other").get()).join();
    assertThat(open("slow", ByteBuffer.allocateDirect(1), waitForOther).get()).startsWith("other");
  }

  @Test
  void racingThreadsUnmapEveryMappingOnce() {
    IntStream.range(0, 20_000).parallel().forEach(i -> open("file" + i * 7 % 12).close());
    cache.evictAll(DIRECTORY, name -> true);
    assertThat(unmapped.stream().sorted().toList()).isEqualTo(loaded.stream().sorted().toList());
  }
}
