package dev.coppice.engine.dictionary;

import com.google.common.collect.Lists;
import dev.coppice.planner.explain.Explanation;
import dev.coppice.planner.explain.Explanation.Step;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plans that EXPLAIN PLAN has stored in one session, oldest first. */
record PlanTable(List<StoredPlan> plans) {
  record StoredPlan(
      int id, @Nullable String statementId, LocalDateTime time, Explanation explanation) {}

  record Row(StoredPlan plan, Step step) {}

  /** Nothing else removes a plan, and a pooled connection may never close. */
  private static final int MOST_PLANS = 1000;

  static final String DISPLAY = "DBMS_XPLAN.DISPLAY";

  static final PlanTable EMPTY = new PlanTable(List.of());

  static final SystemView<Row> VIEW =
      new SystemView<Row>()
          .text("STATEMENT_ID", row -> row.plan().statementId())
          .count("PLAN_ID", row -> row.plan().id())
          .column("TIMESTAMP", DataType.TIMESTAMP, row -> row.plan().time())
          .text("OPERATION", row -> row.step().operation())
          .text("OPTIONS", row -> row.step().options())
          .text("OBJECT_NAME", row -> row.step().objectName())
          .text("OBJECT_ALIAS", row -> row.step().objectAlias())
          .count("ID", row -> row.step().id())
          .count("PARENT_ID", row -> row.step().parent())
          .count("DEPTH", row -> row.step().depth())
          .count("POSITION", PlanTable::placeAmongSiblings)
          .count("CARDINALITY", row -> row.step().rows())
          .text("PARTITION_START", row -> row.step().partitionStart())
          .text("PARTITION_STOP", row -> row.step().partitionStop())
          .text("ACCESS_PREDICATES", row -> row.step().accessPredicates())
          .text("FILTER_PREDICATES", row -> row.step().filterPredicates());

  PlanTable with(Explanation explanation, @Nullable String statementId, LocalDateTime now) {
    int lastId = plans.isEmpty() ? 0 : plans.get(plans.size() - 1).id();
    StoredPlan plan = new StoredPlan(lastId + 1, statementId, now, explanation);
    Stream<StoredPlan> kept = plans.stream().skip(plans.size() < MOST_PLANS ? 0 : 1);
    return new PlanTable(Stream.concat(kept, Stream.of(plan)).toList());
  }

  Stream<Row> rows() {
    return plans.stream()
        .flatMap(plan -> plan.explanation().steps().stream().map(step -> new Row(plan, step)));
  }

  private static long placeAmongSiblings(Row row) {
    return row.plan().explanation().steps().stream()
        .limit(row.step().id() + 1L)
        .filter(step -> Objects.equals(step.parent(), row.step().parent()))
        .count();
  }

  /** {@code DBMS_XPLAN.DISPLAY([table[, statement_id[, format]]])}; a NULL takes the default. */
  List<String> display(List<@Nullable Object> arguments) {
    if (arguments.size() > 3) {
      throw invalid(
          "DBMS_XPLAN.DISPLAY takes at most three arguments: table, statement_id and format");
    }
    String table = argument(arguments, 0).orElse("PLAN_TABLE");
    if (!table.equalsIgnoreCase("PLAN_TABLE")) {
      throw invalid("plans are kept only in PLAN_TABLE, not in " + Values.toSql(table));
    }
    PlanFormat format = PlanFormat.parse(argument(arguments, 2).orElse(""));
    Optional<String> wanted = argument(arguments, 1);
    for (StoredPlan plan : Lists.reverse(plans)) {
      if (wanted.isEmpty() || wanted.get().equals(plan.statementId())) {
        return format.applyTo(plan.explanation()).lines();
      }
    }
    throw invalid(
        "PLAN_TABLE holds no plan%s; run EXPLAIN PLAN on this connection first"
            .formatted(wanted.map(id -> " with the statement id " + Values.toSql(id)).orElse("")));
  }

  private static Optional<String> argument(List<@Nullable Object> arguments, int position) {
    return Optional.ofNullable(position < arguments.size() ? arguments.get(position) : null)
        .map(Values::toText);
  }

  private static CoppiceException invalid(String message) {
    return new CoppiceException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
