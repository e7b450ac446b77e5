package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.codec.Lz4;
import dev.coppice.engine.file.codec.Snappy;
import dev.coppice.engine.file.codec.SnappyEncoder;
import dev.coppice.engine.file.codec.Zstandard;
import dev.coppice.tests.support.Dice;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorOutputStream;
import org.junit.jupiter.api.Test;

/** Our codecs agree with other implementations, on bytes of many textures. */
class CompressionTest {
  private static final int SEEDS = Integer.getInteger("seeds", 150);

  /** Noise from a small or a large alphabet, runs, and repeats from near and far. */
  private static byte[] sample(Dice dice, int longest) {
    byte[] bytes = new byte[dice.between(0, dice.oneOf(List.of(20, 600, longest)))];
    int alphabet = dice.oneOf(List.of(1, 3, 12, 90, 256));
    int repeats = dice.oneOf(List.of(0, 30, 95));
    int reach = dice.oneOf(List.of(4, 40, 3000));
    for (int at = 0; at < bytes.length; ) {
      int distance =
          at > 0 && dice.percent(repeats)
              ? dice.between(1, Math.min(at, dice.oneOf(List.of(1, 9, at))))
              : 0;
      for (int end = Math.min(bytes.length, at + dice.between(1, reach)); at < end; at++) {
        bytes[at] =
            distance > 0
                ? bytes[at - distance]
                : (byte) dice.between(0, dice.between(0, alphabet - 1));
      }
    }
    return bytes;
  }

  private static void assertDecompresses(
      BiConsumer<ByteBuffer, byte[]> codec, byte[] compressed, byte[] plain, int seed) {
    byte[] found = new byte[plain.length];
    codec.accept(ByteSource.wrap(compressed), found);
    assertThat(Arrays.mismatch(found, plain)).as("seed %s", seed).isEqualTo(-1);
  }

  @Test
  void zstandard() {
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
      Dice dice = new Dice(seed);
      byte[] plain = sample(dice, 400_000);
      assertDecompresses(
          Zstandard::decompress,
          Zstd.compress(plain, dice.oneOf(List.of(-3, 1, 3, 7, 16))),
          plain,
          seed);
    }
  }

  /** Noise is stored as it is, so nothing but the checksum can tell that it has changed. */
  @Test
  void aFrameIsCheckedAgainstItsChecksums() throws IOException {
    byte[] plain = new byte[500];
    new Random(1).nextBytes(plain);
    try (ZstdCompressCtx zstd = new ZstdCompressCtx().setChecksum(true)) {
      assertNoticesChange(Zstandard::decompress, zstd.compress(plain), plain, 200);
    }
    for (boolean byBlock : new boolean[] {false, true}) {
      ByteArrayOutputStream frame = new ByteArrayOutputStream();
      try (OutputStream out =
          new FramedLZ4CompressorOutputStream(
              frame,
              new FramedLZ4CompressorOutputStream.Parameters(
                  FramedLZ4CompressorOutputStream.BlockSize.K64, !byBlock, byBlock, false))) {
        out.write(plain);
      }
      assertNoticesChange(Lz4::decompressFrames, frame.toByteArray(), plain, 200);
      assertNoticesChange(Lz4::decompressFrames, frame.toByteArray(), plain, 5);
    }
  }

  private static void assertNoticesChange(
      BiConsumer<ByteBuffer, byte[]> codec, byte[] compressed, byte[] plain, int at) {
    assertDecompresses(codec, compressed, plain, 1);
    compressed[at] ^= 16;
    assertThatThrownBy(() -> codec.accept(ByteSource.wrap(compressed), new byte[plain.length]))
        .hasMessage("malformed data");
  }

  private static byte[] snap(byte[] plain) {
    ByteSink out = new ByteSink();
    new SnappyEncoder().compress(plain, plain.length, out);
    return out.toArray();
  }

  /** In steps, and amid bytes that an earlier page has left. */
  private static void unsnap(ByteBuffer compressed, byte[] plain) {
    int start = plain.length;
    byte[] room = new byte[start + compressed.remaining() + Snappy.SLACK];
    Arrays.fill(room, (byte) 77);
    ByteBuffer in =
        ByteBuffer.wrap(room, start, compressed.remaining()).put(compressed).position(start);
    Snappy snappy = new Snappy(in, plain.length);
    for (int done = 0; done < plain.length; ) {
      int reached = snappy.decompressTo(Math.min(plain.length, done + 1000));
      System.arraycopy(room, done, plain, done, reached - done);
      done = reached;
    }
  }

  @Test
  void snappy() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      byte[] plain = sample(new Dice(seed), 150_000);
      assertDecompresses(CompressionTest::unsnap, snap(plain), plain, seed);
      try (InputStream in =
          new SnappyCompressorInputStream(new ByteArrayInputStream(snap(plain)), 1 << 16)) {
        assertThat(in.readAllBytes()).as("seed %s", seed).isEqualTo(plain);
      }
      ByteArrayOutputStream compressed = new ByteArrayOutputStream();
      try (OutputStream out = new SnappyCompressorOutputStream(compressed, plain.length)) {
        out.write(plain);
      }
      assertDecompresses(CompressionTest::unsnap, compressed.toByteArray(), plain, seed);
    }
  }

  @Test
  void lz4BlocksMayReferToEarlierOnes() throws IOException {
    byte[] plain = new byte[140_000];
    new Random(1).nextBytes(plain);
    for (int at = 40_000; at + 500 < plain.length; at += 800) {
      System.arraycopy(plain, at - 39_000, plain, at, 500);
    }
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    try (OutputStream out =
        new FramedLZ4CompressorOutputStream(
            frame,
            new FramedLZ4CompressorOutputStream.Parameters(
                FramedLZ4CompressorOutputStream.BlockSize.K64, true, false, true))) {
      out.write(plain);
    }
    assertDecompresses(Lz4::decompressFrames, frame.toByteArray(), plain, 1);
  }

  @Test
  void lz4() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      // The library cannot compress nothing.
      byte[] plain =
          com.google.common.primitives.Bytes.concat(sample(new Dice(seed), 5000), new byte[1]);
      ByteArrayOutputStream block = new ByteArrayOutputStream();
      ByteArrayOutputStream frame = new ByteArrayOutputStream();
      try (OutputStream one = new BlockLZ4CompressorOutputStream(block);
          OutputStream other = new FramedLZ4CompressorOutputStream(frame)) {
        one.write(plain);
        other.write(plain);
      }
      assertDecompresses(Lz4::decompressFrames, frame.toByteArray(), plain, seed);
      assertDecompresses(Lz4::decompressBlock, block.toByteArray(), plain, seed);
      assertDecompresses(Lz4::decompressHadoop, block.toByteArray(), plain, seed);
      byte[] hadoop =
          ByteBuffer.allocate(8 + block.size())
              .putInt(plain.length)
              .putInt(block.size())
              .put(block.toByteArray())
              .array();
      assertDecompresses(Lz4::decompressHadoop, hadoop, plain, seed);
    }
  }
}
