package dev.coppice.planner.parse;

import dev.coppice.planner.parse.grammar.CoppiceParser.ArgumentContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamedArgumentContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamedCallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ProcedureCallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.ProcedureCall;
import dev.coppice.planner.statement.Query;
import dev.coppice.planner.statement.Routine;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Finds the routine that a call names, and the parameter that each argument is for. */
public final class ProcedureBuilder {
  /** The only package that has constants. */
  private static final String STATISTICS = Routine.Owner.DBMS_STATS.name();

  private static final List<String> CONSTANTS =
      List.of(
          "AUTO_SAMPLE_SIZE", "AUTO_DEGREE", "DEFAULT_DEGREE", "AUTO_CASCADE", "AUTO_INVALIDATE");

  /** Each stands for leaving its argument out. */
  private static final List<String> DEFAULTS =
      List.of(
          "DEFAULT_ESTIMATE_PERCENT",
          "DEFAULT_METHOD_OPT",
          "DEFAULT_DEGREE_VALUE",
          "DEFAULT_GRANULARITY",
          "DEFAULT_CASCADE",
          "DEFAULT_NO_INVALIDATE");

  private final Routine routine;
  private final Map<String, ExpressionContext> given = new LinkedHashMap<>();
  private boolean anyNamed;

  private ProcedureBuilder(@Nullable NameContext owner, NameContext last) {
    String name = (owner == null ? "" : Tokens.name(owner) + ".") + Tokens.name(last);
    List<String> known = Stream.of(Routine.values()).map(Routine::fullName).toList();
    if (!known.contains(name)) {
      throw refusal(
          (owner == null ? last : owner).getStart(),
          "there is no procedure " + name + advice(Tokens.name(last), known));
    }
    routine = Routine.valueOf(Tokens.name(last));
  }

  /** Goes by the name more than by the package, which is often left out. */
  private static String advice(String last, List<String> known) {
    for (Routine.Owner owner : Routine.Owner.values()) {
      if (known.contains(owner + "." + last)) {
        return "; did you mean " + owner + "." + last + "?";
      }
    }
    for (Routine.Owner owner : Routine.Owner.values()) {
      List<String> own = known.stream().filter(each -> each.startsWith(owner + ".")).toList();
      String nearest = NameSuggestions.suggestion(owner + "." + last, own);
      if (!nearest.isEmpty()) {
        return nearest;
      }
    }
    return "; there are " + String.join(", ", known);
  }

  static ProcedureCall callOf(StatementText text, ProcedureCallContext call) {
    if (call.system != null && !Tokens.name(call.system).equals("SYS")) {
      throw refusal(
          call.getStart(), "schema %s has no packages".formatted(Tokens.name(call.system)));
    }
    ProcedureBuilder builder = new ProcedureBuilder(call.owner, call.last);
    if (builder.routine == Routine.GET_PREFS) {
      throw refusal(call.getStart(), builder.routine.fullName() + " is a function; SELECT it");
    }
    call.argument().forEach(builder::add);
    builder.requireComplete(call);
    Map<String, String> constants = new HashMap<>();
    Map<String, Query> expressions = new LinkedHashMap<>();
    builder.given.forEach(
        (parameter, value) -> {
          Optional<String> constant = constantOf(value);
          if (constant.isEmpty()) {
            expressions.put(parameter, new ParsedQuery(text, value));
          } else if (!DEFAULTS.contains(constant.get())
              || builder.routine.requiredParameters().contains(parameter)) {
            constants.put(parameter, STATISTICS + "." + constant.get());
          }
        });
    return new ProcedureCall(
        builder.routine, Map.copyOf(constants), Collections.unmodifiableMap(expressions));
  }

  /**
   * A call of a function with named arguments.
   *
   * @param arguments those that are given, by the name of their parameter
   */
  public record FunctionCall(Routine routine, Map<String, ExpressionContext> arguments) {}

  public static FunctionCall function(NamedCallContext call) {
    ProcedureBuilder builder = new ProcedureBuilder(call.owner, call.last);
    if (builder.routine != Routine.GET_PREFS) {
      throw refusal(call.getStart(), builder.routine.fullName() + " is a procedure; CALL it");
    }
    call.expression().forEach(builder::addPositional);
    builder.addNamed(call.namedArgument());
    call.argument().forEach(builder::add);
    builder.requireComplete(call);
    return new FunctionCall(builder.routine, builder.given);
  }

  private void add(ArgumentContext argument) {
    if (argument.namedArgument() == null) {
      addPositional(argument.expression());
    } else {
      addNamed(argument.namedArgument());
    }
  }

  private void addPositional(ExpressionContext value) {
    if (anyNamed) {
      throw refusal(
          value.getStart(), "an argument after a named one needs its name too: name => value");
    } else if (given.size() == routine.parameters().size()) {
      throw refusal(
          value.getStart(),
          "%s takes at most %s arguments".formatted(routine.fullName(), given.size()));
    }
    given.put(routine.parameters().get(given.size()), value);
  }

  private void addNamed(NamedArgumentContext argument) {
    anyNamed = true;
    String parameter = Tokens.name(argument.name());
    if (!routine.parameters().contains(parameter)) {
      String nearest = NameSuggestions.suggestion(parameter, routine.parameters());
      String advice =
          nearest.isEmpty() ? "; it has " + String.join(", ", routine.parameters()) : nearest;
      throw refusal(
          argument.getStart(),
          "%s has no parameter %s%s"
              .formatted(
                  routine.fullName(), argument.name().getText(), advice.toLowerCase(Locale.ROOT)));
    } else if (given.put(parameter, argument.expression()) != null) {
      throw refusal(argument.getStart(), argument.name().getText() + " is given twice");
    }
  }

  private void requireComplete(ParserRuleContext call) {
    for (String parameter : routine.requiredParameters()) {
      if (!given.containsKey(parameter)) {
        throw refusal(
            call.getStart(),
            "%s needs the argument %s"
                .formatted(routine.fullName(), parameter.toLowerCase(Locale.ROOT)));
      }
    }
  }

  private static Optional<String> constantOf(ExpressionContext value) {
    if (!(ParseTrees.bare(value) instanceof ReferenceContext reference)) {
      return Optional.empty();
    }
    List<String> names = reference.name().stream().map(Tokens::name).toList();
    if (names.size() < 2 || !names.get(names.size() - 2).equals(STATISTICS)) {
      return Optional.empty();
    }
    String constant = names.get(names.size() - 1);
    List<String> known = Stream.concat(CONSTANTS.stream(), DEFAULTS.stream()).toList();
    if (!known.contains(constant)) {
      String advice = NameSuggestions.suggestion(constant, known);
      throw refusal(value.getStart(), STATISTICS + " has no constant " + constant + advice);
    }
    return Optional.of(constant);
  }

  private static CoppiceException refusal(Token place, String message) {
    return SyntaxErrors.error(place, ErrorCode.INVALID_PROCEDURE_CALL, message);
  }
}
