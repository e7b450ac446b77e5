package dev.coppice.storage.partition;

/** How keys are divided among partitions. */
public enum PartitionMethod {
  RANGE,
  LIST,
  HASH
}
