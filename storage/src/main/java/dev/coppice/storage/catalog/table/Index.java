package dev.coppice.storage.catalog.table;

import java.util.List;

/**
 * A bitmap index, always local: each segment has its own piece.
 *
 * @param columns positions in the table. Each is indexed on its own, and bitmaps are combined.
 */
public record Index(String name, List<Integer> columns) {}
