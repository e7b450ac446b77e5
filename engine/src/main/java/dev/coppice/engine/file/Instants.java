package dev.coppice.engine.file;

import com.google.common.collect.Iterables;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Converts between a file's instants and timestamps, which have no zone. A timestamp is what a
 * clock in one zone shows. That is by default the session's. As in JDBC, an hour that comes twice
 * there means the later one.
 */
public record Instants(ZoneId zone) {
  private static final long MICROS = 1_000_000;

  /** Further from 1970 than any timestamp. */
  private static final long FAR = 1L << 60;

  public static Instants of(CopyOptions options) {
    try {
      return new Instants(
          options.text(CopyOption.TIMEZONE).map(ZoneId::of).orElse(options.sessionZone()));
    } catch (DateTimeException e) {
      throw options.invalid(
          CopyOption.TIMEZONE, "a zone such as 'UTC', 'Europe/Paris' or '+02:00'");
    }
  }

  /** Whether the clock shows an instant's time again later, so that a timestamp would lose it. */
  public boolean isRepeated(Instant instant) {
    return !instant.atZone(zone).withLaterOffsetAtOverlap().toInstant().equals(instant);
  }

  /** Why such an instant is refused. */
  public CoppiceException repeated(String instant) {
    return repeated(instant, zone.getId(), "give TIMEZONE 'UTC'");
  }

  public static CoppiceException repeated(String instant, String zone, String remedy) {
    return new CoppiceException(
        ErrorCode.INVALID_DATE,
        "%s is in an hour that clocks in %s show twice, so a TIMESTAMP would not tell which; %s"
            .formatted(instant, zone, remedy));
  }

  /** The timestamps of some instants. It tells of the rows that have none. */
  public Vector toTimestamps(LongVector instants, ObjIntConsumer<CoppiceException> refusals) {
    ZoneRules rules = zone.getRules();
    if (zone.normalized().equals(ZoneOffset.UTC)) {
      return instants;
    }
    long[] times = new long[instants.size()];
    // Between these the offset is known, and no time is repeated.
    long from = 0;
    long to = 0;
    long offset = 0;
    for (int row = 0; row < times.length; row++) {
      long micros = instants.values()[row];
      if (instants.isNull(row) || micros <= -FAR || micros >= FAR) {
        times[row] = micros;
        continue;
      } else if (micros < from || micros >= to) {
        Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        ZoneOffsetTransition last = rules.previousTransition(instant.plusNanos(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        offset = rules.getOffset(instant).getTotalSeconds() * MICROS;
        from = last == null ? -FAR : last.toEpochSecond() * MICROS;
        to =
            next == null
                ? FAR
                : (next.toEpochSecond() + Math.min(0, next.getDuration().toSeconds())) * MICROS;
        if (micros >= to) {
          refusals.accept(repeated(instant.toString()), row);
        }
      }
      times[row] = micros + offset;
    }
    return new LongVector(instants.type(), times, times.length, instants.nulls()).measured();
  }

  /** The instants of some timestamps, as microseconds from 1970 in UTC. */
  public Vector toInstants(LongVector timestamps) {
    long[] instants = new long[timestamps.size()];
    for (int row = 0; row < instants.length; row++) {
      if (!timestamps.isNull(row)) {
        long micros = timestamps.values()[row];
        LocalDateTime time =
            LocalDateTime.ofEpochSecond(Math.floorDiv(micros, MICROS), 0, ZoneOffset.UTC);
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
        if (offsets.isEmpty()) {
          throw new CoppiceException(
              ErrorCode.INVALID_DATE,
              "%s is in an hour that clocks in %s skip; give another TIMEZONE"
                  .formatted(Values.toSql(time), zone));
        }
        instants[row] = micros - Iterables.getLast(offsets).getTotalSeconds() * MICROS;
      }
    }
    return new LongVector(timestamps.type(), instants, instants.length, timestamps.nulls());
  }
}
