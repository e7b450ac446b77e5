package dev.coppice.engine.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.storage.core.work.Threads;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads and verifies the classes of a typical query on another thread, while the first database
 * opens. The build lists them in the driver jar; without that list, nothing is done.
 *
 * <p>It initializes no class: two threads that enter a cycle of initializers would deadlock.
 */
final class ClassPreloader {
  private static final String LIST = "classes.txt";

  private static boolean started;
  private static volatile @Nullable Thread loading;

  private ClassPreloader() {}

  /** Only the first call counts. */
  static synchronized void start() {
    if (started || Runtime.getRuntime().availableProcessors() == 1) {
      return;
    }
    started = true;
    try {
      Thread thread = Threads.daemon("coppice-preloader", ClassPreloader::load);
      loading = thread;
      thread.start();
    } catch (OutOfMemoryError noThreadLeft) {
      loading = null;
    }
  }

  /** Has the thread end after its current class. An interrupt could close the loader's files. */
  static void stop() {
    loading = null;
  }

  private static void load() {
    try (InputStream list = ClassPreloader.class.getResourceAsStream(LIST)) {
      if (list == null) {
        return;
      }
      String[] names = new String(list.readAllBytes(), UTF_8).split("\n", -1);
      for (int at = 0; at < names.length && loading != null; at++) {
        link(
            Class.forName(
                names[at], /* initialize= */ false, ClassPreloader.class.getClassLoader()));
      }
    } catch (IOException | ClassNotFoundException | RuntimeException | Error ignored) {
      // A statement that needs the class will meet the same fault, and can report it.
    } finally {
      loading = null;
    }
  }

  /** The JVM verifies and links a class before it lists its members. */
  @SuppressWarnings("ReturnValueIgnored")
  private static void link(Class<?> type) {
    type.getConstructors();
  }
}
