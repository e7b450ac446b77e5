package dev.coppice.planner.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.statement.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementKindTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          QUERY               | false | SELECT 1
          QUERY               | false | EXPLAIN DELETE FROM t
          QUERY               | false | CHECK DATABASE
          EXPORT              | false | COPY t TO 'f.csv'
          UTILITY             | false | EXPLAIN PLAN FOR SELECT 1
          UTILITY             | false | BACKUP TO 'd'
          DML                 | true  | INSERT INTO t VALUES (1)
          DML                 | true  | UPDATE t SET a = 1
          DML                 | true  | COPY t FROM 'f.csv'
          DDL                 | true  | TRUNCATE TABLE t
          DDL                 | true  | CALL DBMS_MVIEW.REFRESH('v')
          DDL                 | true  | RESTORE DAMAGED FILES FROM 'd'
          TRANSACTION_CONTROL | false | ROLLBACK TO SAVEPOINT s
          SESSION_CONTROL     | false | SET SCHEMA s
          """)
  void aStatementSaysWhatItIs(Statement.Kind kind, boolean writes, String sql) {
    Statement statement = StatementParser.parse(sql, SessionContext.defaults()).statement();

    assertThat(statement.kind()).isEqualTo(kind);
    assertThat(statement.kind().writes()).isEqualTo(writes);
  }
}
