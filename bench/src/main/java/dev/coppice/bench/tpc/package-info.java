/**
 * TPC-H and TPC-DS, with the rows of Trino's generators and the query texts of Spark's tests. Start
 * at {@code TpchSuite}.
 */
@NullMarked
package dev.coppice.bench.tpc;

import org.jspecify.annotations.NullMarked;
