package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceParser.ClusteringColumnContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ClusteringContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ClusteringJoinContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ClusteringJoinsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ClusteringOptionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ClusteringOrderContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.EquijoinsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ObjectNameContext;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.ClusteringDefinition;
import dev.coppice.planner.statement.ClusteringDefinition.Attribute;
import dev.coppice.planner.statement.ClusteringDefinition.Dimension;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a CLUSTERING clause into its record. */
record ClusteringBuilder(StatementText text) {

  ClusteringDefinition of(ClusteringContext clause) {
    return of(clause.clusteringJoins(), clause.clusteringOrder(), clause.clusteringOption());
  }

  ClusteringDefinition of(
      @Nullable ClusteringJoinsContext joins,
      @Nullable ClusteringOrderContext order,
      List<ClusteringOptionContext> options) {
    Map<String, Boolean> given = new HashMap<>();
    for (ClusteringOptionContext option : options) {
      if (given.put(Tokens.word(option.what), option.on != null) != null) {
        throw SyntaxErrors.error(
            option.getStart(),
            ErrorCode.SYNTAX,
            "this option of CLUSTERING is given twice; keep one");
      }
    }
    return new ClusteringDefinition(
        joins == null ? null : text.keyOf(joins.objectName()),
        joins == null ? List.of() : joins.clusteringJoin().stream().map(this::dimension).toList(),
        order != null && order.interleaved != null,
        order == null
            ? List.of()
            : order.clusteringGroup().stream()
                .map(group -> attributes(group.clusteringColumn()))
                .toList(),
        given.get("LOAD"),
        given.get("MOVEMENT"),
        given.get("ZONEMAP"));
  }

  private Dimension dimension(ClusteringJoinContext join) {
    return new Dimension(text.keyOf(join.objectName()), equalities(join.equijoins()).toList());
  }

  private static Stream<List<Attribute>> equalities(EquijoinsContext condition) {
    return condition.equijoin().stream()
        .flatMap(
            term ->
                term.equijoins() == null
                    ? Stream.of(attributes(term.clusteringColumn()))
                    : equalities(term.equijoins()));
  }

  private static List<Attribute> attributes(List<ClusteringColumnContext> columns) {
    return columns.stream()
        .map(each -> attribute(each.objectName(), Tokens.name(each.name())))
        .toList();
  }

  private static Attribute attribute(@Nullable ObjectNameContext table, String column) {
    return table == null
        ? new Attribute(null, null, column)
        : new Attribute(Tokens.nameOrNull(table.qualifier), Tokens.name(table.last), column);
  }
}
