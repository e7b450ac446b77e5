package dev.coppice.planner.parse.ddl;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionBoundContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionForContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionKeyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionNameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionRefContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitioningContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RangeLimitContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SubpartitionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SubpartitioningContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SubpartitionsContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.PartitionBoundDefinition;
import dev.coppice.planner.statement.PartitionDefinition;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.PartitioningDefinition;
import dev.coppice.planner.statement.Query;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.partition.PartitionMethod;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads the clauses that define partitions, and those that name one. */
public record PartitionBuilder(StatementText text) {

  PartitioningDefinition partitioning(PartitioningContext clause) {
    SubpartitioningContext sub = clause.subpartitioning();
    return new PartitioningDefinition(
        key(clause.partitionKey()),
        clause.expression() == null ? null : new ParsedQuery(text, clause.expression()),
        clause.automatic != null,
        sub == null ? null : key(sub.partitionKey()),
        sub == null ? List.of() : subpartitions(sub.subpartitions(), sub.INTEGER()),
        clause.INTEGER() == null
            ? mapList(clause.partition(), this::partition)
            : counted(clause.INTEGER()));
  }

  private static PartitioningDefinition.Key key(PartitionKeyContext key) {
    return new PartitioningDefinition.Key(
        PartitionMethod.valueOf(Tokens.word(key.method)), Tokens.names(key.names()));
  }

  PartitionDefinition partition(PartitionContext partition) {
    return new PartitionDefinition(
        Tokens.nameOrNull(partition.name()),
        bound(partition.partitionBound()),
        subpartitions(partition.subpartitions(), partition.INTEGER()));
  }

  PartitionDefinition subpartition(SubpartitionContext subpartition) {
    return new PartitionDefinition(
        Tokens.nameOrNull(subpartition.name()), bound(subpartition.partitionBound()), List.of());
  }

  private List<PartitionDefinition> subpartitions(
      @Nullable SubpartitionsContext listed, @Nullable TerminalNode count) {
    if (listed != null) {
      return mapList(listed.subpartition(), this::subpartition);
    }
    return count == null ? List.of() : counted(count);
  }

  private static List<PartitionDefinition> counted(TerminalNode count) {
    BigInteger number = new BigInteger(count.getText());
    if (number.signum() == 0
        || number.compareTo(BigInteger.valueOf(ProductLimit.PARTITIONS.value())) > 0) {
      throw SyntaxErrors.error(
          count.getSymbol(),
          ErrorCode.TOO_MANY_PARTITIONS,
          "%s is no number of partitions; give 1 to %s"
              .formatted(number, ProductLimit.PARTITIONS.value()));
    }
    return Collections.nCopies(
        number.intValue(), new PartitionDefinition(null, PartitionBoundDefinition.NONE, List.of()));
  }

  PartitionBoundDefinition bound(@Nullable PartitionBoundContext bound) {
    if (bound == null) {
      return PartitionBoundDefinition.NONE;
    } else if (bound.less == null) {
      return new PartitionBoundDefinition(
          PartitionMethod.LIST, mapList(bound.listedKey(), key -> constants(key.expression())), 0);
    }
    List<ExpressionContext> limit =
        bound.rangeLimit().stream()
            .map(RangeLimitContext::expression)
            .takeWhile(Objects::nonNull)
            .toList();
    return new PartitionBoundDefinition(
        PartitionMethod.RANGE, List.of(constants(limit)), bound.rangeLimit().size());
  }

  public @Nullable PartitionName name(@Nullable PartitionNameContext clause) {
    return clause == null ? null : name(clause.sub != null, clause.name(), clause.partitionFor());
  }

  PartitionName name(PartitionRefContext clause) {
    return name(clause.sub != null, clause.name(), clause.partitionFor());
  }

  PartitionName name(
      boolean subpartition, @Nullable NameContext name, @Nullable PartitionForContext key) {
    return new PartitionName(
        subpartition,
        Tokens.nameOrNull(name),
        key == null ? List.of() : constants(key.expression()));
  }

  List<Query> constants(List<ExpressionContext> expressions) {
    return mapList(expressions, each -> new ParsedQuery(text, each));
  }
}
