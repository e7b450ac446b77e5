package dev.coppice.engine.command;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.preference.Preference;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ProcedureCall;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one call's arguments, as texts, which is how preferences are given too. */
final class CallArguments {
  private final Map<String, @Nullable String> values = new HashMap<>();

  CallArguments(ProcedureCall call, List<Literal> binds, Context context) {
    values.putAll(call.constants());
    ExpressionCompiler compiler = new ExpressionCompiler(context.bindingsOf(binds));
    call.expressions()
        .forEach(
            (parameter, argument) -> {
              Object value =
                  compiler.constant(context.planner().argumentOf(argument, Context.typesOf(binds)));
              values.put(parameter, value == null ? null : Values.toText(value));
            });
    for (String parameter : List.of("STATTAB", "STATID", "STATOWN", "CONTEXT", "OBJ_FILTER_LIST")) {
      if (text(parameter) != null) {
        throw new CoppiceException(
            ErrorCode.UNSUPPORTED,
            "the argument %s is not supported; leave it out"
                .formatted(parameter.toLowerCase(Locale.ROOT)));
      }
    }
    List.of("BLOCK_SAMPLE", "FORCE", "CASCADE_INDEXES").forEach(this::isFalse);
    Stream.of(Preference.values()).forEach(this::given);
  }

  /** Null if it is NULL, empty or left out. */
  @Nullable String text(String parameter) {
    String value = values.get(parameter);
    return value == null || value.isEmpty() ? null : value;
  }

  boolean isFalse(String parameter) {
    String value = text(parameter);
    if (value != null && !value.equalsIgnoreCase("TRUE") && !value.equalsIgnoreCase("FALSE")) {
      throw new CoppiceException(
          ErrorCode.INVALID_STATISTICS_ARGUMENT,
          "%s cannot be %s; it must be TRUE or FALSE"
              .formatted(parameter.toLowerCase(Locale.ROOT), Values.toSql(value)));
    }
    return "FALSE".equalsIgnoreCase(value);
  }

  /** The argument of this name, or else what the table prefers. */
  String orPreferred(Preference preference, Table table) {
    return given(preference).orElseGet(() -> preference.of(table));
  }

  /** As in Oracle, NULL asks for all rows as a percentage, and for no degree in particular. */
  private Optional<String> given(Preference preference) {
    String value = text(preference.name());
    if (value != null || !values.containsKey(preference.name())) {
      return Optional.ofNullable(value).map(preference::checked);
    }
    return switch (preference) {
      case ESTIMATE_PERCENT -> Optional.of("100");
      case DEGREE -> Optional.of(preference.usual());
      default -> Optional.empty();
    };
  }
}
