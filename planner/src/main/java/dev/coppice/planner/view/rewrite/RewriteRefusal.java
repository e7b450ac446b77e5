package dev.coppice.planner.view.rewrite;

import dev.coppice.storage.catalog.ViewFreshness;
import java.util.Locale;

/** Says why a view cannot answer an aggregate, as the rest of a sentence that begins with "it". */
final class RewriteRefusal extends Exception {
  private static final long serialVersionUID = 1;

  RewriteRefusal(String reason, Object... names) {
    super(String.format(Locale.ROOT, reason, names), null, false, false);
  }

  static RewriteRefusal notFresh(ViewFreshness freshness) {
    return new RewriteRefusal(
        freshness.view().refreshed() == null ? "has not been built" : "is stale");
  }
}
