package dev.coppice.planner.context;

import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.storage.catalog.table.QualifiedNames;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/**
 * What a session contributes to the meaning of a statement. The session makes one for each
 * statement, and a cached plan is reused only under an equal one.
 *
 * @param user what USER gives
 * @param schema the schema of unqualified names
 * @param zone the zone of the clock
 */
public record SessionContext(
    String user, String schema, ZoneId zone, Dialect dialect, PlanOptions options) {

  /** The rules by which a text is read. */
  public enum Dialect {
    STANDARD
  }

  /** That of a new session, and of work that no session asked for. */
  public static SessionContext defaults() {
    return of(QualifiedNames.MAIN, PlanOptions.DEFAULT);
  }

  /** There are no accounts, so the user is the schema. The zone is the JVM's at this moment. */
  public static SessionContext of(String schema, PlanOptions options) {
    return new SessionContext(schema, schema, ZoneId.systemDefault(), Dialect.STANDARD, options);
  }

  /** The same session, reading a text that belongs to another schema, as a view's may. */
  public SessionContext withSchema(String other) {
    return new SessionContext(user, other, zone, dialect, options);
  }

  /** Reads the clock, to the precision of a TIMESTAMP. */
  public LocalDateTime now() {
    return LocalDateTime.now(zone).truncatedTo(ChronoUnit.MICROS);
  }
}
