package dev.coppice.storage;

import dev.coppice.storage.file.Disk;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The local disk, with each call of the creating thread recorded as "method file" and open to
 * failure. Calls from other threads, the collector's among them, pass untouched.
 */
public final class WatchedDisk {
  private final Thread watched = Thread.currentThread();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private Predicate<String> fails = call -> false;
  private Consumer<String> before = call -> {};

  public Disk disk() {
    return watch(Disk.class, Disk.local(), null);
  }

  /** The calls since this was last asked. */
  public List<String> takeCalls() {
    List<String> taken = List.copyOf(calls);
    calls.clear();
    return taken;
  }

  /** Fails the calls that match. A write gets half of its bytes out first. */
  public void failWhen(Predicate<String> condition) {
    fails = condition;
  }

  /** Runs an action just before the next call that matches. */
  public void onceBefore(String prefix, Runnable action) {
    before =
        call -> {
          if (call.startsWith(prefix)) {
            before = later -> {};
            action.run();
          }
        };
  }

  private <T> T watch(Class<T> type, T target, Path file) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Path path = file == null ? (Path) arguments[0] : file;
              if (Thread.currentThread() == watched
                  && method.getExceptionTypes().length > 0
                  && !method.getName().equals("close")) {
                intercept(method.getName() + " " + path.getFileName(), target, arguments);
              }
              Object result;
              try {
                result = method.invoke(target, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
              if (result instanceof Disk.OpenFile opened) {
                return watch(Disk.OpenFile.class, opened, path);
              }
              return result instanceof Disk.Locks locks
                  ? watch(Disk.Locks.class, locks, path)
                  : result;
            }));
  }

  private void intercept(String call, Object target, Object[] arguments) throws IOException {
    calls.add(call);
    before.accept(call);
    if (fails.test(call)) {
      if (call.startsWith("write ")) {
        ByteBuffer content = (ByteBuffer) arguments[1];
        ((Disk.OpenFile) target)
            .write((Long) arguments[0], content.slice(0, content.remaining() / 2));
      }
      throw new IOException("No space left on device");
    }
  }
}
