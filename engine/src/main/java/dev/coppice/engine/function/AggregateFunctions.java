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
import dev.coppice.engine.accumulator.PartialDoubleSum;
import dev.coppice.engine.accumulator.PickedValue;
import dev.coppice.engine.accumulator.Regression;
import dev.coppice.engine.accumulator.Regression.Pairs;
import dev.coppice.engine.accumulator.TextMinMax;
import dev.coppice.engine.accumulator.Variance;
import dev.coppice.engine.accumulator.ordered.OrderStatistic;
import dev.coppice.engine.accumulator.ordered.OrderStatistic.Kind;
import dev.coppice.engine.accumulator.ordered.OrderedRows;
import dev.coppice.engine.accumulator.ordered.SortedGroups;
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
import org.jspecify.annotations.Nullable;

/**
 * The aggregate functions. A row with a NULL argument is left out, unless an overload says
 * otherwise.
 */
final class AggregateFunctions extends Functions.Family {
  AggregateFunctions() {
    defineTotals();
    defineChoices();
    defineStatistics();
    definePercentiles();
    defineList("LISTAGG", "");
    defineList("STRING_AGG", ",");
    alias("GROUP_CONCAT", "STRING_AGG");
  }

  private void defineTotals() {
    aggregate("COUNT")
        .optional(ANY)
        .repeatingLast()
        .returning(DataType.BIGINT)
        .as(setup -> new Count());
    aggregate("COUNT_IF", BOOLEAN).returning(DataType.BIGINT).as(setup -> ExactSum.ofTruths());
    aggregate("APPROX_COUNT_DISTINCT", ANY)
        .with(ZERO_FOR_NO_ROWS, IGNORES_DUPLICATES)
        .returning(DataType.BIGINT)
        .as(setup -> new ApproximateDistinct());
    aggregate("SUM", EXACT)
        .returning(operands -> ExactTypes.total(operands.get(0)))
        .as(setup -> ExactSum.of(setup.first(), setup.declared()));
    aggregate("SUM", DOUBLE).as(setup -> new DoubleSum());
    aggregate("$PARTIAL_SUM", DOUBLE)
        .returning(DataType.TEXT)
        .as(setup -> PartialDoubleSum.writing());
    aggregate("$TOTAL_SUM", ANY).returning(DataType.DOUBLE).as(setup -> PartialDoubleSum.reading());
    aggregate("AVG", EXACT)
        .returning(operands -> ExactTypes.mean(operands.get(0)))
        .as(setup -> new Average(setup.first(), setup.declared()));
    aggregate("AVG", DOUBLE).as(setup -> new Average(setup.first(), setup.declared()));

    aggregate("BOOL_AND", BOOLEAN)
        .with(NEVER_FAILS, IGNORES_DUPLICATES, SELF_COMBINING)
        .as(setup -> MinMax.min(DataType.BOOLEAN));
    aggregate("BOOL_OR", BOOLEAN)
        .with(NEVER_FAILS, IGNORES_DUPLICATES, SELF_COMBINING)
        .as(setup -> MinMax.max(DataType.BOOLEAN));
    alias("EVERY", "BOOL_AND");
    defineBits("BIT_AND", (left, right) -> left & right, IGNORES_DUPLICATES);
    defineBits("BIT_OR", (left, right) -> left | right, IGNORES_DUPLICATES);
    defineBits("BIT_XOR", (left, right) -> left ^ right);
  }

  private void defineBits(String name, LongBinaryOperator operator, FunctionTrait... traits) {
    aggregate(name, WHOLE)
        .with(SELF_COMBINING)
        .with(traits)
        .as(setup -> new LongFold(setup.declared(), operator));
  }

  private void defineChoices() {
    aggregate("MIN", ANY)
        .as(
            setup ->
                setup.first().isText() ? TextMinMax.min(setup.first()) : MinMax.min(setup.first()));
    aggregate("MAX", ANY)
        .as(
            setup ->
                setup.first().isText() ? TextMinMax.max(setup.first()) : MinMax.max(setup.first()));
    // The least costs little more than any other, and does not depend on the threads.
    alias("ANY_VALUE", "MIN");
    aggregate("$FIRST", ANY).as(setup -> ordered(setup, setup.first(), SortedGroups::first));
    aggregate("MIN_BY", ANY, ANY).keepingNullsAt(0).as(setup -> PickedValue.least(setup.columns()));
    aggregate("MAX_BY", ANY, ANY)
        .keepingNullsAt(0)
        .as(setup -> PickedValue.greatest(setup.columns()));
    alias("ARG_MIN", "MIN_BY");
    alias("ARG_MAX", "MAX_BY");
    aggregate("SINGLE_VALUE", ANY).keepingNullsAt(0).as(setup -> PickedValue.only(setup.columns()));
  }

  private void defineStatistics() {
    aggregate("VAR_SAMP", DOUBLE).as(setup -> Variance.ofSample(DoubleUnaryOperator.identity()));
    aggregate("VAR_POP", DOUBLE).as(setup -> Variance.ofPopulation(DoubleUnaryOperator.identity()));
    aggregate("STDDEV_SAMP", DOUBLE).as(setup -> Variance.ofSample(Math::sqrt));
    aggregate("STDDEV_POP", DOUBLE).as(setup -> Variance.ofPopulation(Math::sqrt));
    alias("VARIANCE", "VAR_SAMP");
    alias("STDDEV", "STDDEV_SAMP");

    aggregate("REGR_COUNT", NUMBER, NUMBER)
        .with(ZERO_FOR_NO_ROWS)
        .returning(DataType.BIGINT)
        .as(setup -> new Count());
    defineOfPairs("COVAR_POP", Pairs::populationCovariance);
    defineOfPairs("COVAR_SAMP", Pairs::sampleCovariance);
    defineOfPairs("CORR", Pairs::correlation);
    defineOfPairs("REGR_SLOPE", Pairs::slope);
    defineOfPairs("REGR_INTERCEPT", Pairs::intercept);
    defineOfPairs("REGR_R2", Pairs::determination);
    defineOfPairs("REGR_AVGX", Pairs::meanX);
    defineOfPairs("REGR_AVGY", Pairs::meanY);
    defineOfPairs("REGR_SXX", Pairs::sumXx);
    defineOfPairs("REGR_SYY", Pairs::sumYy);
    defineOfPairs("REGR_SXY", Pairs::sumXy);
  }

  private void defineOfPairs(String name, Function<Pairs, @Nullable Double> statistic) {
    aggregate(name, DOUBLE, DOUBLE).as(setup -> new Regression(statistic));
  }

  private void definePercentiles() {
    for (ParameterType value : List.of(NUMBER, TIMESTAMP)) {
      aggregate("MEDIAN", value)
          .with(SORTS_ARGUMENT)
          .returning(operands -> between(operands.get(0), DataType.decimal(1, 1)))
          .as(setup -> statistic(setup, Kind.MEDIAN, setup.declared()));
      aggregate("PERCENTILE_CONT", NUMBER, value)
          .with(SORTS_ARGUMENT)
          .returning(operands -> between(operands.get(1), operands.get(0)))
          .as(setup -> statistic(setup, Kind.CONTINUOUS, setup.declared()));
    }
    aggregate("PERCENTILE_DISC", NUMBER, ANY)
        .with(SORTS_ARGUMENT)
        .returning(operands -> operands.get(1))
        .as(setup -> statistic(setup, Kind.DISCRETE, setup.columns().get(1)));
    aggregate("MODE", ANY)
        .with(SORTS_ARGUMENT)
        .as(setup -> statistic(setup, Kind.MODE, setup.first()));
    alias("STATS_MODE", "MODE");
  }

  private static Accumulator statistic(Setup setup, Kind kind, DataType type) {
    return new OrderStatistic(
        kind, type, setup.columns(), setup.order(), setup.descending(), setup.memory());
  }

  /** The type of a point that lies a fraction of the way from one value to another. */
  private static DataType between(DataType value, DataType fraction) {
    return value.isExactNumber()
        ? ExactTypes.withMorePlaces(
            value, fraction.isExactNumber() ? fraction.scale() : DataType.QUOTIENT_PLACES)
        : value;
  }

  private void defineList(String name, String defaultSeparator) {
    aggregate(name, PRINTABLE)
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
