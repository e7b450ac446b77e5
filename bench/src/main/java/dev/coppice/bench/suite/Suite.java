package dev.coppice.bench.suite;

import java.io.IOException;
import java.util.List;

/** A benchmark at one scale. */
public interface Suite {
  /** Such as {@code ssb-0.1}. Suites of the same name have the same data. */
  String name();

  List<Dataset> tables();

  List<SuiteQuery> queries() throws IOException;
}
