package dev.coppice.storage.core.error;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure whose message is fit for users: it names the object, the value and the way out. */
public final class CoppiceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final @Nullable ProductLimit passed;

  public CoppiceException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public CoppiceException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
    this.passed = null;
  }

  CoppiceException(ProductLimit passed, String message) {
    super(message);
    this.code = ErrorCode.LIMIT_EXCEEDED;
    this.passed = passed;
  }

  private CoppiceException(String message, ErrorCode code) {
    super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.code = code;
    this.passed = null;
  }

  /** One that can be made in advance and shared, for when there is no memory to make another. */
  public static CoppiceException constant(ErrorCode code, String message) {
    return new CoppiceException(message, code);
  }

  /** Whether this limit itself threw it. */
  public boolean isPast(ProductLimit maximum) {
    return passed == maximum;
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  /** The same failure, with the place where it happened in front: {@code line 3:8: ...}. */
  public CoppiceException at(String place) {
    return new CoppiceException(code, place + ": " + getMessage(), this);
  }
}
