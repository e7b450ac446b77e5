package dev.coppice.storage.catalog.table;

import dev.coppice.storage.statistics.histogram.PackedHistogram;

/**
 * The histogram of one column of one leaf, and what it was gathered for.
 *
 * @param size the most buckets that the table's histogram may have
 * @param onlyIfSkewed whether the table is to have none if its values are even
 * @param percent the share of rows that was asked for; 0 if that was left open
 * @param sampleRows the rows that were read, which are what the histogram counts
 */
public record ColumnHistogram(
    int size, boolean onlyIfSkewed, double percent, long sampleRows, PackedHistogram histogram) {}
