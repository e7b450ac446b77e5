package dev.coppice.planner.view.rewrite;

import java.util.Locale;

/** Says why a view cannot answer an aggregate, as the rest of a sentence that begins with "it". */
final class RewriteRefusal extends Exception {
  private static final long serialVersionUID = 1;

  RewriteRefusal(String reason, Object... names) {
    super(String.format(Locale.ROOT, reason, names), null, false, false);
  }
}
