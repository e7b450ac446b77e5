package dev.coppice.storage.statistics.histogram;

/**
 * The rows after the end of the bucket before, up to this one's.
 *
 * @param end one of the {@link HistogramValues}
 * @param inside the rows between the two ends; none in the first bucket
 * @param atEnd the rows known to hold the end itself
 */
public record Bucket(Object end, double inside, double atEnd) {}
