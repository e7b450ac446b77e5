package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.ANY;
import static dev.coppice.engine.function.ParameterType.BOOLEAN;
import static dev.coppice.engine.function.ParameterType.DOUBLE;
import static dev.coppice.engine.function.ParameterType.EXACT;
import static dev.coppice.engine.function.ParameterType.NUMBER;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.engine.function.ParameterType.TIMESTAMP;
import static dev.coppice.engine.function.ParameterType.WHOLE;
import static dev.coppice.planner.function.FunctionTrait.IGNORES_DUPLICATES;
import static dev.coppice.planner.function.FunctionTrait.NEVER_FAILS;
import static dev.coppice.planner.function.FunctionTrait.SELF_COMBINING;
import static dev.coppice.planner.function.FunctionTrait.SORTS_ARGUMENT;
import static dev.coppice.planner.function.FunctionTrait.SORTS_ROWS;
import static dev.coppice.planner.function.FunctionTrait.ZERO_FOR_NO_ROWS;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.ApproximateDistinct;
import dev.coppice.engine.accumulator.Average;
import dev.coppice.engine.accumulator.Count;
import dev.coppice.engine.accumulator.DoubleSum;
import dev.coppice.engine.accumulator.ExactSum;
import dev.coppice.engine.accumulator.LongFold;
import dev.coppice.engine.accumulator.MinMax;
import dev.coppice.engine.accumulator.OrderedRows;
import dev.coppice.engine.accumulator.PartialDoubleSum;
import dev.coppice.engine.accumulator.PickedValue;
import dev.coppice.engine.accumulator.Regression;
import dev.coppice.engine.accumulator.Regression.Pairs;
import dev.coppice.engine.accumulator.SortedGroups;
import dev.coppice.engine.accumulator.Variance;
import dev.coppice.engine.function.AggregateOverload.Setup;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;

/**
 * The aggregate functions. A row with a NULL argument is left out, unless an overload says
 * otherwise.
 */
final class AggregateFunctions {
  private AggregateFunctions() {}

  static void register(Functions functions) {
    defineTotals(functions);
    defineChoices(functions);
    defineStatistics(functions);
    definePercentiles(functions);
    defineList(functions, "LISTAGG", "");
    defineList(functions, "STRING_AGG", ",");
    functions.alias("GROUP_CONCAT", "STRING_AGG");
  }

  private static void defineTotals(Functions functions) {
    functions
        .aggregate("COUNT")
        .optional(ANY)
        .repeatingLast()
        .returning(DataType.BIGINT)
        .as(setup -> new Count());
    functions
        .aggregate("COUNT_IF", BOOLEAN)
        .returning(DataType.BIGINT)
        .as(setup -> LongFold.countingTruths());
    functions
        .aggregate("APPROX_COUNT_DISTINCT", ANY)
        .with(ZERO_FOR_NO_ROWS, IGNORES_DUPLICATES)
        .returning(DataType.BIGINT)
        .as(setup -> new ApproximateDistinct());
    functions
        .aggregate("SUM", EXACT)
        .returning(operands -> ExactTypes.total(operands.get(0)))
        .as(setup -> ExactSum.of(setup.first(), setup.declared()));
    functions.aggregate("SUM", DOUBLE).as(setup -> new DoubleSum());
    functions
        .aggregate("$PARTIAL_SUM", DOUBLE)
        .returning(DataType.TEXT)
        .as(setup -> PartialDoubleSum.writing());
    functions
        .aggregate("$TOTAL_SUM", ANY)
        .returning(DataType.DOUBLE)
        .as(setup -> PartialDoubleSum.reading());
    functions
        .aggregate("AVG", EXACT)
        .returning(operands -> ExactTypes.mean(operands.get(0)))
        .as(setup -> new Average(setup.first(), setup.declared()));
    functions.aggregate("AVG", DOUBLE).as(setup -> new Average(setup.first(), setup.declared()));

    functions
        .aggregate("BOOL_AND", BOOLEAN)
        .with(NEVER_FAILS, IGNORES_DUPLICATES, SELF_COMBINING)
        .as(setup -> MinMax.min(DataType.BOOLEAN));
    functions
        .aggregate("BOOL_OR", BOOLEAN)
        .with(NEVER_FAILS, IGNORES_DUPLICATES, SELF_COMBINING)
        .as(setup -> MinMax.max(DataType.BOOLEAN));
    functions.alias("EVERY", "BOOL_AND");
    defineBits(functions, "BIT_AND", (left, right) -> left & right, IGNORES_DUPLICATES);
    defineBits(functions, "BIT_OR", (left, right) -> left | right, IGNORES_DUPLICATES);
    defineBits(functions, "BIT_XOR", (left, right) -> left ^ right);
  }

  private static void defineBits(
      Functions functions, String name, LongBinaryOperator operator, FunctionTrait... traits) {
    functions
        .aggregate(name, WHOLE)
        .with(SELF_COMBINING)
        .with(traits)
        .as(setup -> LongFold.of(setup.declared(), operator));
  }

  private static void defineChoices(Functions functions) {
    functions.aggregate("MIN", ANY).as(setup -> MinMax.min(setup.first()));
    functions.aggregate("MAX", ANY).as(setup -> MinMax.max(setup.first()));
    // The least costs little more than any other, and does not depend on the threads.
    functions.alias("ANY_VALUE", "MIN");
    functions
        .aggregate("$FIRST", ANY)
        .as(setup -> ordered(setup, setup.first(), SortedGroups::first));
    functions
        .aggregate("MIN_BY", ANY, ANY)
        .keepingNullsAt(0)
        .as(setup -> PickedValue.least(setup.columns()));
    functions
        .aggregate("MAX_BY", ANY, ANY)
        .keepingNullsAt(0)
        .as(setup -> PickedValue.greatest(setup.columns()));
    functions.alias("ARG_MIN", "MIN_BY");
    functions.alias("ARG_MAX", "MAX_BY");
    functions
        .aggregate("SINGLE_VALUE", ANY)
        .keepingNullsAt(0)
        .as(setup -> PickedValue.only(setup.columns()));
  }

  private static void defineStatistics(Functions functions) {
    functions
        .aggregate("VAR_SAMP", DOUBLE)
        .as(setup -> Variance.ofSample(DoubleUnaryOperator.identity()));
    functions
        .aggregate("VAR_POP", DOUBLE)
        .as(setup -> Variance.ofPopulation(DoubleUnaryOperator.identity()));
    functions.aggregate("STDDEV_SAMP", DOUBLE).as(setup -> Variance.ofSample(Math::sqrt));
    functions.aggregate("STDDEV_POP", DOUBLE).as(setup -> Variance.ofPopulation(Math::sqrt));
    functions.alias("VARIANCE", "VAR_SAMP");
    functions.alias("STDDEV", "STDDEV_SAMP");

    functions
        .aggregate("REGR_COUNT", NUMBER, NUMBER)
        .with(ZERO_FOR_NO_ROWS)
        .returning(DataType.BIGINT)
        .as(setup -> new Count());
    defineOfPairs(functions, "COVAR_POP", Pairs::populationCovariance);
    defineOfPairs(functions, "COVAR_SAMP", Pairs::sampleCovariance);
    defineOfPairs(functions, "CORR", Pairs::correlation);
    defineOfPairs(functions, "REGR_SLOPE", Pairs::slope);
    defineOfPairs(functions, "REGR_INTERCEPT", Pairs::intercept);
    defineOfPairs(functions, "REGR_R2", Pairs::determination);
    defineOfPairs(functions, "REGR_AVGX", Pairs::meanX);
    defineOfPairs(functions, "REGR_AVGY", Pairs::meanY);
    defineOfPairs(functions, "REGR_SXX", Pairs::sumXx);
    defineOfPairs(functions, "REGR_SYY", Pairs::sumYy);
    defineOfPairs(functions, "REGR_SXY", Pairs::sumXy);
  }

  private static void defineOfPairs(
      Functions functions, String name, Regression.Statistic statistic) {
    functions.aggregate(name, DOUBLE, DOUBLE).as(setup -> new Regression(statistic));
  }

  private static void definePercentiles(Functions functions) {
    for (ParameterType value : List.of(NUMBER, TIMESTAMP)) {
      functions
          .aggregate("MEDIAN", value)
          .with(SORTS_ARGUMENT)
          .returning(operands -> between(operands.get(0), DataType.decimal(1, 1)))
          .as(setup -> ordered(setup, setup.declared(), groups -> groups.median(setup.declared())));
      functions
          .aggregate("PERCENTILE_CONT", NUMBER, value)
          .with(SORTS_ARGUMENT)
          .returning(operands -> between(operands.get(1), operands.get(0)))
          .as(
              setup ->
                  ordered(
                      setup,
                      setup.declared(),
                      groups -> groups.continuousPercentile(setup.declared())));
    }
    functions
        .aggregate("PERCENTILE_DISC", NUMBER, ANY)
        .with(SORTS_ARGUMENT)
        .returning(operands -> operands.get(1))
        .as(setup -> ordered(setup, setup.columns().get(1), SortedGroups::discretePercentile));
    functions
        .aggregate("MODE", ANY)
        .with(SORTS_ARGUMENT)
        .as(setup -> ordered(setup, setup.first(), SortedGroups::mode));
    functions.alias("STATS_MODE", "MODE");
  }

  /** The type of a point that lies a fraction of the way from one value to another. */
  private static DataType between(DataType value, DataType fraction) {
    return value.isExactNumber()
        ? ExactTypes.withMorePlaces(
            value, fraction.isExactNumber() ? fraction.scale() : DataType.QUOTIENT_PLACES)
        : value;
  }

  private static void defineList(Functions functions, String name, String defaultSeparator) {
    functions
        .aggregate(name, PRINTABLE)
        .optional(PRINTABLE)
        .keepingNullsAt(1)
        .with(SORTS_ROWS)
        .returning(DataType.TEXT)
        .as(setup -> list(setup, defaultSeparator));
  }

  private static Accumulator list(Setup setup, String defaultSeparator) {
    Function<Batch, Vector> separators =
        rows ->
            setup.operandCount() > 1
                ? rows.column(1)
                : Vectors.repeat(DataType.TEXT, defaultSeparator, rows.size());
    return ordered(setup, DataType.TEXT, groups -> groups.joined(separators, setup.distinct()));
  }

  private static Accumulator ordered(
      Setup setup, DataType type, Function<SortedGroups, Vector> function) {
    return new OrderedRows(type, setup.columns(), setup.order(), function);
  }
}
