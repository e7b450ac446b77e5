package dev.coppice.tests.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * Loads the driver, and an application below it, on a thread that lives on. Each loader must be
 * collected in its turn: the application's while the database is still open, then the driver's.
 */
final class Container {
  private static final int PATIENCE_ROUNDS = 300;

  private Container() {}

  public static void main(String[] arguments) throws Exception {
    awaitCollection("the driver", deployDriver(Path.of(arguments[0])));
    assertThat(System.getProperties().stringPropertyNames())
        .noneMatch(name -> name.contains("coppice") || name.contains("calcite"));
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("coppice"));
  }

  private static WeakReference<ClassLoader> deployDriver(Path directory) throws Exception {
    try (URLClassLoader shared =
        new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader())) {
      Driver driver =
          shared
              .loadClass("dev.coppice.engine.jdbc.CoppiceDriver")
              .asSubclass(Driver.class)
              .getConstructor()
              .newInstance();
      try (Connection connection =
          driver.connect("jdbc:coppice:;memory_limit=2MB", new Properties())) {
        awaitCollection("the application", deployApplication(shared, connection, directory));
        shared
            .loadClass(Application.class.getName())
            .getMethod("keepAResult", Connection.class)
            .invoke(null, connection);
      }
      shared.loadClass(Application.class.getName()).getMethod("deregisterDrivers").invoke(null);
      return new WeakReference<>(shared);
    }
  }

  private static WeakReference<ClassLoader> deployApplication(
      ClassLoader shared, Connection connection, Path directory) throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (ApplicationLoader loader = new ApplicationLoader(shared)) {
      Thread.currentThread().setContextClassLoader(loader);
      Object failures =
          loader
              .application()
              .getMethod("serve", Connection.class, Path.class)
              .invoke(null, connection, directory);
      assertThat(failures).isEqualTo(List.of("42601", "42S22", "22012", "HYT00"));
      return new WeakReference<>(loader);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static final class ApplicationLoader extends URLClassLoader {
    ApplicationLoader(ClassLoader parent) throws Exception {
      super(classPath(), parent);
    }

    /** Its own copy, and not the parent's. */
    Class<?> application() throws ClassNotFoundException {
      return findClass(Application.class.getName());
    }
  }

  private static URL[] classPath() throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      // DriverManager would load that driver too, and it does keep its loader.
      if (!entry.contains("duckdb_jdbc")) {
        urls.add(Path.of(entry).toUri().toURL());
      }
    }
    return urls.toArray(URL[]::new);
  }

  private static void awaitCollection(String whose, WeakReference<ClassLoader> loader)
      throws InterruptedException {
    for (int round = 0; round < PATIENCE_ROUNDS && !loader.refersTo(null); round++) {
      Thread.sleep(50);
      System.gc();
    }
    assertThat(loader.refersTo(null)).as("the loader of %s is collected", whose).isTrue();
  }
}
