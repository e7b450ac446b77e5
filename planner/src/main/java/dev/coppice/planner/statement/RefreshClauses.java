package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.RefreshPolicy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a statement says of a materialized view's maintenance. What it leaves unsaid is null.
 *
 * @param refreshes whether it has a REFRESH clause, which ends NEVER REFRESH
 */
public record RefreshClauses(
    boolean refreshes,
    RefreshPolicy.@Nullable Method method,
    RefreshPolicy.@Nullable Mode mode,
    @Nullable Boolean rewrites) {

  public RefreshPolicy appliedTo(RefreshPolicy old) {
    boolean revived = refreshes && old.mode() == RefreshPolicy.Mode.NEVER;
    return new RefreshPolicy(
        Objects.requireNonNullElse(method, old.method()),
        Objects.requireNonNullElse(mode, revived ? RefreshPolicy.Mode.DEMAND : old.mode()),
        old.deferred(),
        Objects.requireNonNullElse(rewrites, old.rewrites()));
  }
}
