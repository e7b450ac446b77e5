package dev.coppice.planner.resolve;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.catalog.View;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what the names in FROM stand for, or throws a {@code CoppiceException}. */
public interface NameResolver {
  TableSource table(String name, @Nullable PartitionName partition, String alias);

  /** A table function. A column that has no name of its own takes the alias. */
  TableSource function(String name, List<Expression> arguments, String alias);

  /** The files that a path or a pattern stands for. */
  TableSource file(FileReference file, String alias);

  Optional<View> view(String name);

  /** The rows of a materialized view that is kept whole, if they are current. */
  Optional<TableSource> storedRows(View view);

  /** This catalog without the columns that tables have gained since a view was created. */
  NameResolver asSeenBy(View view);

  /** The name again, if there is such a sequence. */
  String sequence(String name);
}
