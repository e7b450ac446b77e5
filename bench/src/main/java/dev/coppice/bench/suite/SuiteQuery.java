package dev.coppice.bench.suite;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A query that both engines run. */
public record SuiteQuery(String name, String sql) {
  /** One of the texts that the build unpacks, such as {@code /tpch/q1.sql}. */
  public static SuiteQuery read(String name, String resource) throws IOException {
    try (InputStream text =
        requireNonNull(SuiteQuery.class.getResourceAsStream(resource), resource)) {
      return new SuiteQuery(name, new String(text.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  /** The query with every match of a regular expression replaced. */
  public SuiteQuery replacing(String pattern, String replacement) {
    return new SuiteQuery(name, sql.replaceAll(pattern, replacement));
  }
}
