package dev.coppice.storage.catalog;

/**
 * The options of a materialized view: when and how it is refreshed, and whether it is used.
 *
 * @param deferred whether it was created without rows
 * @param rewrites whether queries that do not name it may read it
 */
public record RefreshPolicy(Method method, Mode mode, boolean deferred, boolean rewrites) {
  /** What a refresh does when it is not told. */
  public enum Method {
    /** Computes what is stale. */
    FORCE,
    /** The same, for a view that is known to keep partial aggregates. */
    FAST,
    /** Computes everything. */
    COMPLETE
  }

  /** When a view is refreshed. */
  public enum Mode {
    DEMAND,
    COMMIT,
    NEVER
  }
}
