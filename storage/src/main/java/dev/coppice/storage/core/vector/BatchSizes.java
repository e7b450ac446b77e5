package dev.coppice.storage.core.vector;

/**
 * Sizes that tests shrink with {@code -Dcoppice.tinySizes=true}, so that a few rows cross batch and
 * morsel boundaries and spill. Keep each in a static final field, which the JIT treats as a
 * constant.
 */
public final class BatchSizes {
  public static final boolean TINY = Boolean.getBoolean("coppice.tinySizes");

  private BatchSizes() {}

  public static int orTiny(int normal, int tiny) {
    return TINY ? tiny : normal;
  }
}
