package dev.coppice.tests.safety;

import java.util.List;
import java.util.SplittableRandom;

/**
 * What a disk holds after a crash.
 *
 * @param how the moment and the kind of the crash
 * @param hasUnsynced whether only the process died, so that a power cut can still take more
 */
record Crash(String how, SimulatedDisk disk, boolean hasUnsynced) {
  /** A kill, a power cut that loses all that is unsynced, and one that loses some of it. */
  static List<Crash> of(SimulatedDisk disk, String moment, long seed) {
    SplittableRandom dice = new SplittableRandom(seed);
    return List.of(
        new Crash("killed " + moment, disk.afterKill(), true),
        new Crash("power cut " + moment, disk.afterPowerCut(() -> false), false),
        new Crash("torn by a power cut " + moment, disk.afterPowerCut(dice::nextBoolean), false));
  }
}
