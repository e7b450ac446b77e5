package dev.coppice.engine.operator;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.FileCounters;
import dev.coppice.engine.operator.scan.ScanCounters;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Counts the rows and the time of each plan node in one run, for EXPLAIN ANALYZE. */
final class Profiler implements ExecutionProfile {
  private static final class Step {
    private final LongAdder starts = new LongAdder();
    private final LongAdder rows = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder finishedByScan = new LongAdder();
  }

  private final PipelineRunner runner;
  private final boolean timed;
  private final Map<Plan, Step> steps;
  private final Map<Scan, ScanCounters> scans;

  private final Map<FileScan, FileCounters> fileScans;

  Profiler(PipelineRunner runner, boolean timed) {
    this.runner = runner;
    this.timed = timed;
    steps = Collections.synchronizedMap(new IdentityHashMap<>());
    scans = Collections.synchronizedMap(new IdentityHashMap<>());
    fileScans = Collections.synchronizedMap(new IdentityHashMap<>());
  }

  /** Adds to the counts of another, by the clock of a runner on some other thread. */
  Profiler(Profiler whole, PipelineRunner runner) {
    this.runner = runner;
    timed = whole.timed;
    steps = whole.steps;
    scans = whole.scans;
    fileScans = whole.fileScans;
  }

  /** Returns the pipeline of a node that has been opened, with counters attached. */
  Pipeline record(Plan plan, long openingSince, Pipeline pipeline) {
    Step step = requireNonNull(steps.get(plan));
    step.nanos.add(runner.workNanos() - openingSince);
    return pipeline.observe(timed ? step.nanos : null, step.rows, runner.control().memory());
  }

  /** Counts a start of a node, and returns the time for {@link #record}. */
  long start(Plan plan) {
    steps.computeIfAbsent(plan, unused -> new Step()).starts.increment();
    return runner.workNanos();
  }

  ScanCounters countersOf(Scan scan) {
    return scans.computeIfAbsent(scan, unused -> new ScanCounters(runner.control()));
  }

  FileCounters countersOf(FileScan scan) {
    return fileScans.computeIfAbsent(scan, unused -> new FileCounters());
  }

  void noteFinishedByScan(Join join) {
    requireNonNull(steps.get(join)).finishedByScan.increment();
  }

  /** Forgets a node that was opened only to learn its layout. */
  void forget(Plan plan) {
    steps.remove(plan);
  }

  @Override
  public StepCounts of(Plan plan) {
    Step step = steps.get(plan);
    ScanCounters counters = plan instanceof Scan scan ? scans.get(scan) : null;
    long answered = counters == null ? 0 : counters.rowsAnswered();
    return step == null
        ? new StepCounts(0, 0, 0, false)
        : new StepCounts(
            step.starts.sum(),
            step.rows.sum() + answered,
            step.nanos.sum(),
            step.finishedByScan.sum() == step.starts.sum());
  }

  @Override
  public long segmentsAnswered(Scan scan) {
    return countersOf(scan).segmentsAnswered();
  }

  @Override
  public BlockCounts blocksOf(Scan scan) {
    return countersOf(scan).blocks();
  }

  @Override
  public ScanCounts ofScan(Scan scan) {
    return countersOf(scan).counts();
  }

  @Override
  public FileCounts ofFiles(FileScan scan) {
    return countersOf(scan).counts();
  }
}
