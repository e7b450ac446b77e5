package dev.coppice.engine.command;

import java.util.List;

/** How many rows each entry of a batch changed, and what else its user should know. */
public record BatchResult(List<Long> counts, List<String> warnings) {}
