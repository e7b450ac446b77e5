package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataDirectory;
import dev.coppice.storage.file.DiskFailures;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The files that other processes write for one transaction, which it knows only by how their names
 * begin.
 */
final class DelegatedWrites {
  private final DataDirectory data;
  private final List<String> stems = new ArrayList<>();

  DelegatedWrites(DataDirectory data) {
    this.data = data;
  }

  void add(String stem) {
    stems.add(stem);
  }

  /** Throws unless this process sees those of some files that were delegated. */
  void requirePresent(Set<String> named) {
    for (String name : stems.isEmpty() ? Set.<String>of() : named) {
      if (isDelegated(name) && !data.has(name)) {
        throw new CoppiceException(
            ErrorCode.IO,
            "nothing was committed, as the file %s that another process wrote is not in %s; all must see one directory there"
                .formatted(name, data.path()));
      }
    }
  }

  /**
   * Deletes all others, such as those of an attempt that died. What it misses becomes an orphan.
   */
  void keepOnly(Set<String> named) {
    if (!stems.isEmpty()) {
      DiskFailures.tolerate(
          () ->
              data.list().stream()
                  .filter(name -> isDelegated(name) && !named.contains(name))
                  .forEach(data::delete));
      stems.clear();
    }
  }

  private boolean isDelegated(String name) {
    return stems.stream().anyMatch(name::startsWith);
  }
}
