package dev.coppice.storage.file;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import org.jspecify.annotations.Nullable;

/**
 * Makes mappings that can be undone at once. Left to the garbage collector, a mapping may hold a
 * deleted file's space for as long as the process lives.
 *
 * <p>Both ways are reached by reflection: arenas are final only from Java 22, and later versions
 * print a warning when {@code Unsafe.invokeCleaner} is called.
 */
final class FileMapper {
  private static final boolean HAS_ARENAS = Runtime.version().feature() >= 22;

  private interface Way {
    Disk.Mapped map(FileChannel channel, int length)
        throws IOException, ReflectiveOperationException;
  }

  /** Looked up once, as that costs more than a mapping does. */
  private static volatile @Nullable Way found;

  private FileMapper() {}

  static Disk.Mapped map(FileChannel channel, int length) throws IOException {
    try {
      Way way = found;
      if (way == null) {
        way = HAS_ARENAS ? inArena() : withCleaner();
        found = way;
      }
      return way.map(channel, length);
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw unsupported(e);
    }
  }

  private static Way inArena() throws ReflectiveOperationException {
    Class<?> arenaType = Class.forName("java.lang.foreign.Arena");
    Method open = arenaType.getMethod("ofShared");
    Method close = arenaType.getMethod("close");
    Method map =
        FileChannel.class.getMethod("map", MapMode.class, long.class, long.class, arenaType);
    Method asBuffer = map.getReturnType().getMethod("asByteBuffer");
    return (channel, length) -> {
      Object arena = open.invoke(null);
      Object segment = map.invoke(channel, MapMode.READ_ONLY, 0L, (long) length, arena);
      return new Disk.Mapped((ByteBuffer) asBuffer.invoke(segment), () -> invoke(close, arena));
    };
  }

  private static Way withCleaner() throws ReflectiveOperationException {
    Class<?> unsafeType = Class.forName("sun.misc.Unsafe");
    Field instance = unsafeType.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Method clean = unsafeType.getMethod("invokeCleaner", ByteBuffer.class);
    return (channel, length) -> {
      ByteBuffer bytes = channel.map(MapMode.READ_ONLY, 0, length);
      return new Disk.Mapped(bytes, () -> invoke(clean, unsafe, bytes));
    };
  }

  private static void invoke(Method method, Object target, Object... arguments) {
    try {
      method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  private static CoppiceException unsupported(ReflectiveOperationException cause) {
    return new CoppiceException(
        ErrorCode.INTERNAL,
        "cannot map and unmap files on this JVM; before Java 22 the module jdk.unsupported is needed",
        cause);
  }
}
