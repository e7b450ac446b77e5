package dev.coppice.storage.core.work;

import java.security.PrivilegedAction;

/**
 * Makes all of Coppice's threads. One may outlive the application whose call started it, so it
 * inherits nothing that would keep that application's class loader.
 */
public final class Threads {
  /** Before this release, a thread keeps the protection domains of the stack that made it. */
  private static final int WITHOUT_ACCESS_CONTROL = 24;

  private Threads() {}

  /** A daemon thread that has not started. */
  public static Thread daemon(String name, Runnable task) {
    return daemon(name, task, 0);
  }

  /** The same with a stack of that size, or of the usual one for 0. */
  @SuppressWarnings("removal")
  public static Thread daemon(String name, Runnable task, long stackBytes) {
    PrivilegedAction<Thread> make =
        () -> new Thread(topGroup(), task, name, stackBytes, /* inheritThreadLocals= */ false);
    Thread thread =
        Runtime.version().feature() < WITHOUT_ACCESS_CONTROL
            ? java.security.AccessController.doPrivileged(make)
            : make.run();
    thread.setContextClassLoader(Threads.class.getClassLoader());
    thread.setDaemon(true);
    return thread;
  }

  private static ThreadGroup topGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
