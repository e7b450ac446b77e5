import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Copies the driver jar, and adds the list of classes that {@code ClassPreloader} reads: those that
 * the queries of a script load, in that order. They are stored without compression.
 *
 * <p>Its arguments are the jar to read, the script, and the jar to write.
 */
final class ListClasses {
  private static final String LIST = "dev/coppice/engine/session/classes.txt";

  public static void main(String[] arguments) throws Exception {
    Path jar = Path.of(arguments[0]);
    List<String> script = List.of(Files.readString(Path.of(arguments[1])).strip().split(";\\R?"));
    Path database = Files.createTempDirectory(jar.toAbsolutePath().getParent(), "start-up");
    new Run(jar).execute(database, script.stream().filter(sql -> !isQuery(sql)).toList());
    Run run = new Run(jar);
    run.execute(database, script.stream().filter(ListClasses::isQuery).toList());
    write(jar, run, Path.of(arguments[2]));
  }

  private static boolean isQuery(String sql) {
    return sql.strip().startsWith("SELECT");
  }

  /** A copy of the driver, which notes the classes that it loads. */
  private static final class Run extends URLClassLoader {
    final List<String> loaded = Collections.synchronizedList(new ArrayList<>());
    int whileConnecting;

    Run(Path jar) throws IOException {
      super(new URL[] {jar.toUri().toURL()}, getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      Class<?> found = super.findClass(name);
      loaded.add(name);
      return found;
    }

    void execute(Path database, List<String> statements) throws Exception {
      Thread.currentThread().setContextClassLoader(this);
      Class<?> type = loadClass("dev.coppice.engine.jdbc.CoppiceDriver");
      Driver driver = (Driver) type.getConstructor().newInstance();
      try (Connection connection = driver.connect("jdbc:coppice:" + database, new Properties());
          Statement statement = connection.createStatement()) {
        whileConnecting = loaded.size();
        for (String sql : statements) {
          if (statement.execute(sql)) {
            ResultSet rows = statement.getResultSet();
            while (rows.next()) {
              rows.getObject(rows.getMetaData().getColumnCount());
            }
          }
        }
      }
    }
  }

  private static void write(Path from, Run run, Path to) throws IOException {
    Set<String> stored = new HashSet<>();
    run.loaded.forEach(name -> stored.add(name.replace('.', '/') + ".class"));
    try (ZipFile in = new ZipFile(from.toFile());
        var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(to)))) {
      for (ZipEntry old : Collections.list(in.entries())) {
        byte[] bytes = in.getInputStream(old).readAllBytes();
        ZipEntry entry = new ZipEntry(old.getName());
        if (stored.contains(old.getName())) {
          entry.setMethod(ZipEntry.STORED);
          entry.setSize(bytes.length);
          entry.setCrc(old.getCrc());
        }
        out.putNextEntry(entry);
        out.write(bytes);
      }
      // The connecting thread loads the first ones itself, while the preloader starts on these.
      List<String> later = run.loaded.subList(run.whileConnecting, run.loaded.size());
      out.putNextEntry(new ZipEntry(LIST));
      out.write(String.join("\n", later).getBytes(UTF_8));
    }
  }
}
