package dev.coppice.planner.explain;

import static dev.coppice.planner.fixture.Sql.and;
import static dev.coppice.planner.fixture.Sql.bind;
import static dev.coppice.planner.fixture.Sql.call;
import static dev.coppice.planner.fixture.Sql.column;
import static dev.coppice.planner.fixture.Sql.cross;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.first;
import static dev.coppice.planner.fixture.Sql.greater;
import static dev.coppice.planner.fixture.Sql.in;
import static dev.coppice.planner.fixture.Sql.join;
import static dev.coppice.planner.fixture.Sql.less;
import static dev.coppice.planner.fixture.Sql.max;
import static dev.coppice.planner.fixture.Sql.or;
import static dev.coppice.planner.fixture.Sql.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.fixture.Arithmetic;
import dev.coppice.planner.fixture.Warehouse;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.plan.scan.AccessPath;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.storage.catalog.table.PartitionRef;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExplanationTest {
  private final Warehouse warehouse = Warehouse.withFacts(1_000_000);
  private final Scan facts = warehouse.scan("F");
  private final Scan days = warehouse.scan("DAYS");
  private final Scan shops = warehouse.scan("SHOPS");
  private final Variable key = column(facts, "K");
  private final Variable shop = column(facts, "SHOP");
  private final Variable day = column(days, "K");
  private final Plan star =
      max(
          where(
              cross(facts, days, shops),
              equal(key, day),
              equal(shop, column(shops, "SHOP")),
              equal(column(days, "TAG"), "a"),
              equal(column(shops, "REGION"), 1)),
          column(facts, "V"));

  @Test
  void aStarListsEachDimensionUnderItsJoinAndItsBranch() {
    assertThat(String.join("\n", explain(star).lines()))
        .isEqualTo(
            """
        ---------------------------------------------------------------------------------
        | Id  | Operation                              | Name   | Rows  | Pstart| Pstop |
        ---------------------------------------------------------------------------------
        |   0 | SELECT STATEMENT                       |        |     1 |       |       |
        |   1 |  SORT AGGREGATE                        |        |     1 |       |       |
        |*  2 |   HASH JOIN                            |        | 20000 |       |       |
        |*  3 |    TABLE ACCESS FULL                   | SHOPS  |    50 |       |       |
        |*  4 |    HASH JOIN                           |        | 20000 |       |       |
        |*  5 |     TABLE ACCESS FULL                  | DAYS   |     2 |       |       |
        |   6 |     PARTITION RANGE SUBQUERY           |        | 20000 |KEY(SQ)|KEY(SQ)|
        |   7 |      TABLE ACCESS BY LOCAL INDEX ROWID | F      | 20000 |KEY(SQ)|KEY(SQ)|
        |   8 |       BITMAP CONVERSION TO ROWIDS      |        |       |       |       |
        |   9 |        BITMAP AND                      |        |       |       |       |
        |  10 |         BITMAP MERGE                   |        |       |       |       |
        |  11 |          BITMAP KEY ITERATION          |        |       |       |       |
        |  12 |           BUFFER SORT                  |        |    50 |       |       |
        |* 13 |            TABLE ACCESS FULL           | SHOPS  |    50 |       |       |
        |* 14 |           BITMAP INDEX RANGE SCAN      | F_SHOP |       |KEY(SQ)|KEY(SQ)|
        |  15 |         BITMAP MERGE                   |        |       |       |       |
        |  16 |          BITMAP KEY ITERATION          |        |       |       |       |
        |  17 |           BUFFER SORT                  |        |     2 |       |       |
        |* 18 |            TABLE ACCESS FULL           | DAYS   |     2 |       |       |
        |* 19 |           BITMAP INDEX RANGE SCAN      | F_K    |       |KEY(SQ)|KEY(SQ)|
        ---------------------------------------------------------------------------------

        Predicate Information (identified by operation id):
        ---------------------------------------------------
           2 - access("F"."SHOP"="SHOPS"."SHOP")
           3 - filter("SHOPS"."REGION"=1)
           4 - access("F"."K"="DAYS"."K")
           5 - filter("DAYS"."TAG"='a')
          13 - filter("SHOPS"."REGION"=1)
          14 - access("F"."SHOP" IN KEYS("SHOPS"."SHOP"))
          18 - filter("DAYS"."TAG"='a')
          19 - access("F"."K" IN KEYS("DAYS"."K"))

        Note
        ----
           - star transformation used for this statement
           - F is pruned by order: the greatest "F"."V" first""");
  }

  @Test
  void literalsGivePositions() {
    assertThat(partitions(equal(key, 20))).isEqualTo("SINGLE 3 3");
    assertThat(partitions(greater(key, 19))).isEqualTo("ITERATOR 3 5");
    assertThat(partitions(less(key, call("+", 10, 10)))).isEqualTo("ITERATOR 1 2");
    assertThat(partitions(new IsNull(key))).isEqualTo("SINGLE 5 5");
    assertThat(partitions(greater(key, 0))).isEqualTo("ALL 1 5");
    assertThat(partitions(and(less(key, 3), greater(key, 3)))).isEqualTo("EMPTY INVALID INVALID");
    assertThat(partitions(equal(1, 0))).isEqualTo("EMPTY INVALID INVALID");
    assertThat(partitions(in(key, 3, 33))).isEqualTo("INLIST KEY(I) KEY(I)");
    assertThat(partitions(or(less(key, 5), greater(key, 45)))).isEqualTo("OR KEY(OR) KEY(OR)");
  }

  @Test
  void anEndThatDependsOnTheRunIsKey() {
    assertThat(partitions(equal(key, bind()))).isEqualTo("SINGLE KEY KEY");
    assertThat(partitions(and(greater(key, 12), less(key, bind())))).isEqualTo("ITERATOR 2 KEY");
    assertThat(partitions(less(call("SYSDATE"), key))).isEqualTo("ITERATOR KEY 5");

    Plan latest = max(days, day);
    assertThat(partitions(explain(where(cross(facts, latest), equal(key, column(latest, "MAX"))))))
        .isEqualTo("SINGLE KEY KEY");
  }

  @Test
  void aNamedPartitionIsSingleUnlessLiteralsRuleItOut() {
    Scan second =
        new Scan(
            ScanSource.ofTable("F", "F", PartitionRef.named("P2")),
            facts.outputs(),
            facts.positions(),
            AccessPath.FULL);
    assertThat(partitions(explain(second))).isEqualTo("SINGLE 2 2");
    assertThat(partitions(explain(where(second, less(key, 5))))).isEqualTo("EMPTY INVALID INVALID");
  }

  @Test
  void aNoteSaysWhyTheKeyDoesNotPrune() {
    assertThat(explain(where(facts, equal(call("/", key, 2), 3))).notes())
        .containsExactly(
            "\"K\"/2=3 cannot prune F: it applies a function that is not known to keep the order of the partition key");
    assertThat(noteOf(where(facts, or(equal(key, 3), equal(shop, 1)))))
        .contains("ORs the partition key");
    assertThat(noteOf(join(JoinKind.LEFT, facts, days, equal(key, day))))
        .contains("keeps the rows");
    assertThat(noteOf(where(first(3, facts), less(key, 5)))).contains("row limit");
    Scan measures = warehouse.scan("MEASURES");
    assertThat(noteOf(join(JoinKind.INNER, facts, measures, equal(key, column(measures, "X")))))
        .contains("DOUBLE");
  }

  @Test
  void anOrThatPrunesGetsNoNote() {
    Explanation plan =
        explain(where(facts, or(and(equal(key, 3), equal(shop, 1)), equal(key, 15))));
    assertThat(partitions(plan)).isEqualTo("ITERATOR 1 2");
    assertThat(plan.notes()).isEmpty();
  }

  @Test
  void theSwitchReadsEveryPartition() {
    PlanOptions off =
        new PlanOptions(
            false,
            PlanOptions.StarMode.ADAPTIVE,
            Set.of(),
            OptionalInt.empty(),
            PlanOptions.EarlyAggregation.ESTIMATED,
            true,
            PlanOptions.FusionMode.ADAPTIVE);
    Explanation plan =
        Explanation.of(warehouse.optimize(star, off), warehouse.snapshot(), Arithmetic.LIBRARY);
    assertThat(partitions(plan)).isEqualTo("ALL 1 5");
    assertThat(plan.notes()).contains("F is not pruned: partition_pruning_enabled is FALSE");
  }

  @Test
  void aRunShowsItsBranchesAndPartitions() {
    Explanation plan = analyze(star, 0, 4);
    assertThat(plan.steps())
        .filteredOn(step -> step.operation().equals("BITMAP INDEX"))
        .extracting(Explanation.Step::actual)
        .containsExactly(
            new Explanation.Actual(0, 0L, null), new Explanation.Actual(2, 700L, null));
    assertThat(plan.steps())
        .filteredOn(step -> "SHOPS".equals(step.objectName()))
        .extracting(step -> step.actual().starts())
        .containsExactly(1L, 0L);
    assertThat(String.join("\n", plan.lines()))
        .contains("| Starts | Rows  | A-Rows | A-Time       |", "00:00:00.012")
        .contains("F: 2 of 5 partitions [#...#]\n       P1 P5")
        .contains(
            "step 7 used bitmaps in 2 of the 3 segments", "the join at step 2 probed nothing");
  }

  @Test
  void thousandsOfPartitionsFitAScreen() {
    warehouse.partition("F", 5000, 1);
    List<String> lines = analyze(facts, IntStream.range(2500, 5000).toArray()).lines();
    assertThat(lines).hasSizeLessThan(40).allMatch(line -> line.length() <= 110);
    assertThat(String.join("\n", lines))
        .contains(
            "2500 of 5000 partitions [" + ".".repeat(30) + "#".repeat(30) + "]", "and 2380 more");
  }

  @Test
  void aUsersTextStaysOnItsLine() {
    warehouse.add("A|\nB", 1, Warehouse.text("T", 1));
    Scan odd = warehouse.scan("A|\nB");
    List<String> lines =
        explain(where(odd, equal(column(odd, "T"), "x\n\u001b[2J" + "y".repeat(9000)))).lines();
    assertThat(lines)
        .allMatch(line -> line.length() < 500 && line.chars().noneMatch(Character::isISOControl));
    assertThat(String.join("\n", lines))
        .contains("| A\\u007c\\u000aB |", "'x\\u000a\\u001b[2Jyyy", "yyy...)");
  }

  private Explanation explain(Plan plan) {
    return Explanation.of(warehouse.optimize(plan), warehouse.snapshot(), Arithmetic.LIBRARY);
  }

  private String noteOf(Plan plan) {
    return String.join("\n", explain(plan).notes());
  }

  private String partitions(Expression condition) {
    return partitions(explain(where(facts, condition)));
  }

  private static String partitions(Explanation plan) {
    return plan.steps().stream()
        .filter(step -> step.operation().equals("PARTITION RANGE"))
        .map(step -> String.join(" ", step.options(), step.partitionStart(), step.partitionStop()))
        .collect(Collectors.joining());
  }

  /** As if the scan had read these partitions, and had used only its second restriction's index. */
  private Explanation analyze(Plan plan, int... positions) {
    ExecutionProfile profile =
        new ExecutionProfile() {
          @Override
          public StepCounts of(Plan step) {
            return new StepCounts(1, 5, 12_000_000, step instanceof Join);
          }

          @Override
          public FileCounts ofFiles(FileScan scan) {
            throw new AssertionError("no plan here reads a file");
          }

          @Override
          public ScanCounts ofScan(Scan scan) {
            List<PartitionCounts> read =
                Arrays.stream(positions)
                    .mapToObj(at -> new PartitionCounts("P" + (at + 1), at, 1))
                    .toList();
            return new ScanCounts(
                read, 3, 2, 700, List.of(new BranchCounts(0, 0), new BranchCounts(2, 700)));
          }
        };
    return Explanation.analyzed(
        warehouse.optimize(plan), warehouse.snapshot(), Arithmetic.LIBRARY, profile);
  }
}
