package dev.coppice.engine.jdbc.base;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.coppice.planner.budget.DeepStack;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one place where a failure becomes an SQLException. */
public final class SqlExceptions {
  private SqlExceptions() {}

  public static <T extends @Nullable Object> T call(Supplier<T> action) throws SQLException {
    try {
      return action.get();
    } catch (RuntimeException | Error e) {
      throw translate(e);
    }
  }

  public static void run(Runnable action) throws SQLException {
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      throw translate(e);
    }
  }

  public static SQLException translate(Throwable failure) {
    SQLException translated;
    if (isChannelClosedByInterrupt(failure)) {
      translated =
          of(ErrorCode.CANCELLED, "the statement was cancelled, as its thread was interrupted");
    } else if (failure instanceof CoppiceException known) {
      translated = of(known.code(), known.getMessage());
    } else if (failure instanceof StackOverflowError) {
      translated = of(ErrorCode.LIMIT_EXCEEDED, DeepStack.tooSmall().getMessage());
    } else if (failure instanceof OutOfMemoryError) {
      translated =
          of(ErrorCode.OUT_OF_MEMORY, "the Java heap is full; raise -Xmx, or lower memory_limit");
    } else if (failure instanceof InternalError) {
      // The JVM's way to report a fault in a mapped file.
      translated =
          of(
              ErrorCode.DAMAGED_FILE,
              "a data file was truncated or became unreadable while the statement read it; run CHECK DATABASE");
    } else {
      translated =
          of(
              ErrorCode.INTERNAL,
              "internal error in Coppice; please report it with the statement and this error's cause");
    }
    translated.initCause(failure);
    return translated;
  }

  /** An interrupt closes the channel of a user's file, and so fails all threads that read it. */
  private static boolean isChannelClosedByInterrupt(Throwable failure) {
    return Thread.currentThread().isInterrupted()
        && failure instanceof CoppiceException known
        && known.code() == ErrorCode.IO
        && Throwables.getRootCause(failure) instanceof ClosedChannelException;
  }

  /** An exception of the subclass that JDBC gives to the code's class of SQLState. */
  public static SQLException of(ErrorCode code, String message) {
    String state = code.sqlState();
    int number = code.oracleNumber();
    if (code == ErrorCode.COMMIT_UNKNOWN) {
      // Its class, 40, would promise a rollback and invite a retry.
      return new SQLNonTransientException(message, state, number);
    }
    if (code == ErrorCode.TIMEOUT || code == ErrorCode.LOCK_TIMEOUT) {
      return new SQLTimeoutException(message, state, number);
    }
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, number);
      case "0A" -> new SQLFeatureNotSupportedException(message, state, number);
      case "22" -> new SQLDataException(message, state, number);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, number);
      case "40" -> new SQLTransactionRollbackException(message, state, number);
      case "42" -> new SQLSyntaxErrorException(message, state, number);
      default -> new SQLException(message, state, number);
    };
  }

  public static SQLFeatureNotSupportedException unsupported(String feature) {
    return (SQLFeatureNotSupportedException)
        of(ErrorCode.UNSUPPORTED, "the driver does not support " + feature);
  }

  /** A call that JDBC does not allow with these arguments, or at this moment. */
  public static SQLException misuse(String message) {
    return of(ErrorCode.INVALID_CALL, message);
  }

  public static <T> T requireGiven(@Nullable T value, String what) throws SQLException {
    if (value == null) {
      throw misuse(what + " is null");
    }
    return value;
  }

  public static void requireNotNegative(long value, String what) throws SQLException {
    if (value < 0) {
      throw misuse(what + " cannot be negative, but is " + value);
    }
  }

  /** The place in a list of what JDBC numbers from 1. */
  public static int offsetOf(int number, int count, String what) throws SQLException {
    if (number < 1 || number > count) {
      throw of(
          ErrorCode.INVALID_INDEX,
          "there is no %s %s; %s"
              .formatted(
                  what,
                  number,
                  count == 0 ? "there are none" : "they are numbered from 1 to " + count));
    }
    return number - 1;
  }

  /** A chain of warnings, in the order of their messages. */
  public static @Nullable SQLWarning warnings(List<String> messages, String state) {
    SQLWarning first = null;
    for (String message : Lists.reverse(messages)) {
      SQLWarning earlier = new SQLWarning(message, state);
      if (first != null) {
        earlier.setNextWarning(first);
      }
      first = earlier;
    }
    return first;
  }
}
