package dev.coppice.engine.session;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Works around a class loader leak. Java 17 keeps a reference to the last class for which it made a
 * record's {@code equals}, {@code hashCode} or {@code toString}.
 */
final class RecordLeakWorkaround {
  private static final int LEAKING_RELEASE = 17;

  private RecordLeakWorkaround() {}

  /** Has those methods made for a class of the JDK, which takes the place of ours. */
  static void forget() {
    if (Runtime.version().feature() != LEAKING_RELEASE) {
      return;
    }
    try {
      MethodHandles.Lookup lookup = MethodHandles.publicLookup();
      MethodHandle getter =
          lookup.findVirtual(Package.class, "getName", MethodType.methodType(String.class));
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(lookup, method, MethodHandle.class, Package.class, "name", getter);
      }
    } catch (Throwable e) {
      System.getLogger(RecordLeakWorkaround.class.getName())
          .log(System.Logger.Level.DEBUG, "not forgotten", e);
    }
  }
}
