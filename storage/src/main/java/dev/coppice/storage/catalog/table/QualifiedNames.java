package dev.coppice.storage.catalog.table;

/**
 * The one string by which the catalog knows a table, index, view or sequence: {@code T} in the
 * schema MAIN and {@code SH.T} elsewhere. A part that holds a dot or a quote is quoted as in SQL,
 * so no two objects share a key, and a key can be shown in a message as it is.
 */
public final class QualifiedNames {
  /** The schema that every database has. */
  public static final String MAIN = "MAIN";

  private QualifiedNames() {}

  public static String key(String schema, String name) {
    return schema.equals(MAIN) ? encode(name) : encode(schema) + "." + encode(name);
  }

  public static String schemaOf(String key) {
    int dot = separator(key);
    return dot < 0 ? MAIN : decode(key.substring(0, dot));
  }

  /** The name without its schema. */
  public static String nameOf(String key) {
    return decode(key.substring(separator(key) + 1));
  }

  /** A name as a quoted SQL identifier. */
  public static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static int separator(String key) {
    boolean inQuotes = false;
    for (int at = 0; at < key.length(); at++) {
      inQuotes ^= key.charAt(at) == '"';
      if (!inQuotes && key.charAt(at) == '.') {
        return at;
      }
    }
    return -1;
  }

  private static String encode(String part) {
    return part.contains(".") || part.contains("\"") ? quoted(part) : part;
  }

  private static String decode(String part) {
    return part.startsWith("\"")
        ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
        : part;
  }
}
