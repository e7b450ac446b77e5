package dev.coppice.planner.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.Definition.ObjectType;
import dev.coppice.planner.statement.FileOptions;
import dev.coppice.planner.statement.PartitionBoundDefinition;
import dev.coppice.planner.statement.PartitionDefinition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.statement.Statement.TransactionControl.Action;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.partition.PartitionMethod;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementParserTest {
  private static Statement parse(String sql) {
    return StatementParser.parse(sql, SessionContext.defaults()).statement();
  }

  private static Statement alterT(Alteration... steps) {
    return new Definition.AlterTable("T", false, List.of(steps));
  }

  private static void assertFails(String sql, ErrorCode code, String message) {
    assertThatThrownBy(() -> parse(sql))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            CoppiceException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }

  @Test
  void readsATableAsADumpWritesIt() {
    Definition.CreateTable table =
        (Definition.CreateTable)
            parse(
                """
                create table if not exists "MAIN".date (
                  year NUMBER(4) NOT NULL ENABLE, value number, "low" VARCHAR2(30 BYTE) NULL,
                  level$# double precision, type NUMBER(*,2), name character varying, date DATE)
                PCTFREE 0 NOLOGGING STORAGE(INITIAL 8M BUFFER_POOL DEFAULT) TABLESPACE "USERS"
                PARTITION BY RANGE (year) (
                  PARTITION old VALUES LESS THAN (2000) SEGMENT CREATION DEFERRED COMPRESS FOR QUERY HIGH,
                  PARTITION rest VALUES LESS THAN (MAXVALUE) ROW STORE COMPRESS ADVANCED
                ) PARALLEL (DEGREE 4 INSTANCES 1) ENABLE ROW MOVEMENT;
                """);

    assertThat(table.table()).isEqualTo("DATE");
    assertThat(table.ifPresent()).isEqualTo(Definition.IfPresent.KEEP);
    assertThat(table.columns())
        .map(each -> new Column(each.name(), each.type(), !Boolean.FALSE.equals(each.nullable())))
        .containsExactly(
            new Column("YEAR", DataType.decimal(4, 0), false),
            new Column("VALUE", DataType.NUMBER, true),
            new Column("low", DataType.varchar(30), true),
            new Column("LEVEL$#", DataType.DOUBLE, true),
            new Column("TYPE", DataType.decimal(38, 2), true),
            new Column("NAME", DataType.TEXT, true),
            new Column("DATE", DataType.DATE, true));
    assertThat(table.partitioning().key().columns()).containsExactly("YEAR");
    assertThat(table.partitioning().partitions().get(0).bound().keys().get(0)).hasSize(1);
    assertThat(table.partitioning().partitions().get(1)).isEqualTo(upToMaxvalue("REST"));
  }

  @Test
  void readsTheOtherStatements() {
    assertThat(
            parse(
                "CREATE BITMAP INDEX i ON t (a, b DESC) NOLOGGING LOCAL (PARTITION p TABLESPACE x)"))
        .isEqualTo(new Definition.CreateIndex("I", false, false, "T", List.of("A", "B")));
    assertThat(parse("DROP TABLE IF EXISTS t CASCADE CONSTRAINTS PURGE"))
        .isEqualTo(new Definition.Drop(ObjectType.TABLE, "T", true, true));
    assertThat(parse("DROP INDEX i"))
        .isEqualTo(new Definition.Drop(ObjectType.INDEX, "I", false, false));
    assertThat(
            parse(
                "ALTER TABLE t ADD PARTITION p VALUES LESS THAN (MAXVALUE) TABLESPACE x UPDATE INDEXES"))
        .isEqualTo(alterT(new PartitionMaintenance.AddPartition(upToMaxvalue("P"), null)));
    assertThat(parse("ALTER TABLE t DROP PARTITION p, q UPDATE GLOBAL INDEXES"))
        .isEqualTo(
            alterT(
                new PartitionMaintenance.DropPartition(new PartitionName(false, "P", List.of())),
                new PartitionMaintenance.DropPartition(new PartitionName(false, "Q", List.of()))));
    assertThat(
            parse(
                "ALTER TABLE t EXCHANGE PARTITION p WITH TABLE s INCLUDING INDEXES WITHOUT VALIDATION"))
        .isEqualTo(
            alterT(
                new PartitionMaintenance.Exchange(
                    new PartitionName(false, "P", List.of()), "S", true)));
    assertThat(parse("COPY t (a) FROM 'it''s.csv' (delimiter '|', header, null 'n/a', format csv)"))
        .isEqualTo(
            new Statement.Copy(
                "T",
                List.of("A"),
                "it's.csv",
                new FileOptions(
                    Map.of("DELIMITER", "|", "HEADER", "TRUE", "NULL", "n/a", "FORMAT", "CSV"),
                    Map.of())));
    assertThat(parse("ALTER SESSION SET a = false b = 2"))
        .isEqualTo(new Statement.AlterSession(Map.of("A", "FALSE", "B", "2")));
    assertThat(parse("START TRANSACTION"))
        .isEqualTo(new Statement.TransactionControl(Action.BEGIN, null));
    assertThat(parse("ROLLBACK WORK;"))
        .isEqualTo(new Statement.TransactionControl(Action.ROLLBACK, null));
  }

  @Test
  void explainsAnInsert() {
    Statement.Explain explain =
        (Statement.Explain)
            parse(
                "EXPLAIN PLAN SET STATEMENT_ID = 'x' FOR INSERT INTO t PARTITION (p) (a) SELECT 1");

    assertThat(explain.mode()).isEqualTo(Statement.Explain.Mode.STORE);
    assertThat(explain.statementId()).isEqualTo("x");
    assertThat(explain.subject())
        .isEqualTo(
            new Statement.Insert(
                "T",
                new PartitionName(false, "P", List.of()),
                List.of("A"),
                explain.subject().query()));
  }

  @Test
  void aNameThatIsBoundTwiceIsOneParameter() {
    assertThat(
            StatementParser.parse("SELECT :a, ?, :B, ':c', :A::int, ?", SessionContext.defaults())
                .parameters())
        .containsExactly("A", "?", "B", "?");
  }

  @Test
  void laysHintsOverTheSessionsOptions() {
    assertThat(hinted("SELECT /*+ star_transformation FULL(f) nonsense(3) PARALLEL(f, 4) */ 1"))
        .isEqualTo(
            new PlanOptions(
                true,
                PlanOptions.StarMode.FORCED,
                Set.of("F"),
                OptionalInt.of(4),
                PlanOptions.EarlyAggregation.ESTIMATED,
                true,
                PlanOptions.FusionMode.ADAPTIVE));
    assertThat(hinted("SELECT --+ NO_STAR_TRANSFORMATION\n 1").starTransformation())
        .isEqualTo(PlanOptions.StarMode.OFF);
    assertThat(hinted("SELECT 1 /*+ FULL(f) */")).isEqualTo(PlanOptions.DEFAULT);
  }

  private static PlanOptions hinted(String sql) {
    return ((ParsedQuery) ((Statement.Select) parse(sql)).query())
        .text()
        .withHints(PlanOptions.DEFAULT);
  }

  @Test
  void saysWhereTheSyntaxIsWrong() {
    assertFails(
        "SELECT a,\n  b,\n       FROM t",
        ErrorCode.SYNTAX,
        "line 3:8: syntax error: unexpected \"FROM\"; expected an expression");
    assertFails(
        "SELECT (1", ErrorCode.SYNTAX, "line 1:10: syntax error: the statement ends too soon");
    assertFails(
        "SELECT 'abc",
        ErrorCode.SYNTAX,
        "line 1:8: syntax error: the string that starts here never ends");
    assertFails("SELECT 1_000", ErrorCode.SYNTAX, "line 1:8: syntax error: unexpected \"1_000\"");
    assertFails("SELECT 1; SELECT 2", ErrorCode.SYNTAX, "line 1:11:");
    assertFails("", ErrorCode.SYNTAX, "line 1:1:");
    assertFails(
        "CREATE TABLE t (a NUMBER(39))", ErrorCode.INVALID_TYPE, "line 1:19: DECIMAL(39,0)");
    assertFails(
        "SELECT " + "(".repeat(5000) + "1", ErrorCode.LIMIT_EXCEEDED, "nests more than 200");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE TABLE t (a INT) PARTITION BY REFERENCE (k)            | REFERENCE partitioning
          ALTER INDEX i UNUSABLE                                       | this form of ALTER INDEX
          ALTER TABLE t MODIFY PARTITION p READ ONLY                   | this form of MODIFY PARTITION
          ALTER TABLE t ADD c INT AS (a + 1)                           | line 1:28: a virtual column
          CREATE TABLE t (a TEXT COLLATE binary_ci)                    | the collation BINARY_CI
          CREATE TABLE t (a INT UNIQUE INITIALLY DEFERRED)             | a deferred constraint
          SELECT a FROM t CONNECT BY PRIOR a = b                       | CONNECT BY PRIOR
          SELECT a FROM t SAMPLE (10)                                  | SAMPLE
          CREATE SYNONYM s FOR t                                       | CREATE SYNONYM
          """)
  void refusesByNameWhatIsNotBuilt(String sql, String feature) {
    assertFails(sql, ErrorCode.UNSUPPORTED, feature + " is not supported");
  }

  private static PartitionDefinition upToMaxvalue(String name) {
    return new PartitionDefinition(
        name,
        new PartitionBoundDefinition(PartitionMethod.RANGE, List.of(List.of()), 1),
        List.of());
  }
}
