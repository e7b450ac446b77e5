package dev.coppice.planner.plan.analysis;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanValidatorTest {
  private static final Variable READ = new Variable(1, "READ", DataType.INTEGER);
  private static final Variable LOST = new Variable(2, "LOST", DataType.INTEGER);
  private static final Scan SCAN = Scan.full(ScanSource.ofTable("T", "T", null), Map.of(READ, 0));
  private static final SharedScan READER = new SharedScan(7, "W", List.of(LOST), List.of(0));

  @Test
  void acceptsASoundPlan() {
    Plan plan = new With(7, "W", new Filter(SCAN, new IsNull(READ)), List.of(READ), READER);
    assertThatNoException().isThrownBy(() -> PlanValidator.check("Pass", plan, List.of(LOST)));
  }

  @Test
  void findsAColumnThatNoInputGives() {
    assertFault(new Filter(SCAN, new IsNull(LOST)), List.of(), "no source for", "LOST");
    assertFault(new Sort(SCAN, List.of(new Sort.Key(LOST, false, false))), List.of(), "LOST");
    assertFault(SCAN, List.of(LOST), "LOST");
  }

  @Test
  void findsAColumnGivenTwice() {
    assertFault(new Project(SCAN, List.of(READ, READ), List.of(READ, READ)), List.of(), "repeats");
  }

  @Test
  void findsAReaderWithoutItsSource() {
    assertFault(READER, List.of(), "SharedScan");
    assertFault(
        SCAN.withRestrictions(List.of(new Restriction.ByJoin(READ, 3, null, READ))),
        List.of(),
        "ByJoin");
  }

  private static void assertFault(Plan plan, List<Variable> results, String... words) {
    assertThatExceptionOfType(CoppiceException.class)
        .isThrownBy(
            () ->
                PlanningBudget.guarded(
                    () -> {
                      PlanValidator.check("Faulty", plan, results);
                      return plan;
                    }))
        .withMessageStartingWith("after Faulty")
        .withMessageContainingAll(words);
  }
}
