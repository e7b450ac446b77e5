package dev.coppice.storage.core.type;

/** A type without its precision, scale or length. */
public enum TypeKind {
  /** The type of a bare {@code NULL}, in expressions only. */
  NULL,
  BOOLEAN,
  SMALLINT,
  INTEGER,
  BIGINT,
  DECIMAL,
  /** A decimal that is shown without trailing zeros: a bare {@code NUMBER}, or a quotient. */
  NUMBER,
  /** Days between timestamps, in expressions only: a NUMBER that is an interval too. */
  DAYS,
  DOUBLE,
  CHAR,
  VARCHAR,
  DATE,
  TIMESTAMP,
  /** Whole months, in expressions only. */
  MONTH_INTERVAL,
  /** Whole days, in expressions only. A DATE plus one of these is still a DATE. */
  DAY_INTERVAL,
  /** Microseconds, in expressions only. */
  TIME_INTERVAL
}
