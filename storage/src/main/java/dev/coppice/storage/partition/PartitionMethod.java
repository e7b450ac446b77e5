package dev.coppice.storage.partition;

/** How keys are shared out among partitions. */
public enum PartitionMethod {
  RANGE,
  LIST,
  HASH
}
