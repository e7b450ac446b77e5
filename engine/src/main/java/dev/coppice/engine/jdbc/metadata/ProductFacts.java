package dev.coppice.engine.jdbc.metadata;

import dev.coppice.engine.jdbc.base.PlainWrapper;
import dev.coppice.planner.parse.Lexicon;
import dev.coppice.planner.parse.Script;
import dev.coppice.storage.core.error.ProductLimit;
import java.sql.DatabaseMetaData;
import java.util.Set;
import java.util.stream.Collectors;

/** What the product is called, how it treats names, and its limits (0 for none). */
public abstract class ProductFacts extends PlainWrapper implements DatabaseMetaData {
  public static final int MAJOR_VERSION = 0;
  public static final int MINOR_VERSION = 1;
  private static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION;

  /** The keywords that SQL:2003 has too, which JDBC wants left out. */
  private static final Set<String> STANDARD_WORDS =
      Set.of(
          """
          ACTION ADD ALL ALTER ALWAYS AND ANY AS ASC AT AUTHORIZATION BEGIN BETWEEN BOTH BY CALL
          CASCADE CASE CAST CHAR CHARACTER CHECK COALESCE COLLATE COLLATION COLUMN COMMIT CONNECT
          CONSTRAINT CONSTRAINTS CREATE CROSS CUBE CURRENT CURRENT_DATE CURRENT_TIMESTAMP
          CURRENT_USER CYCLE DATA DATE DAY DECLARE DEFAULT DEFERRABLE DEFERRED DEGREE DELETE
          DENSE_RANK DESC DISTINCT DOUBLE DROP ELSE END ESCAPE EXCEPT EXCLUDE EXCLUDING EXEC
          EXECUTE EXISTS EXTRACT FALSE FETCH FILTER FIRST FOLLOWING FOR FOREIGN FROM FULL FUNCTION
          GENERATED GLOBAL GRANT GROUP GROUPING HAVING HOUR IDENTITY IMMEDIATE IN INCLUDING
          INCREMENT INITIALLY INNER INSERT INTERSECT INTERVAL INTO IS ISOLATION JOIN KEY LAST
          LATERAL LEADING LEFT LIKE LOCAL LOCALTIMESTAMP MATCHED MAXVALUE MERGE MINUTE MINVALUE
          MONTH NATURAL NEW NEXT NO NOT NULL NULLS ON ONLY OPTION OR ORDER OTHERS OUTER OVER
          OVERLAY PARTITION PLACING POSITION PRECEDING PRECISION PRESERVE PRIMARY PRIOR PROCEDURE
          RANGE READ RECURSIVE REFERENCES RELEASE RESTRICT RETURN REVOKE RIGHT ROLLBACK ROLLUP ROW
          ROWS SAVEPOINT SCHEMA SEARCH SECOND SELECT SEQUENCE SESSION SET SETS SIMILAR SOME SOURCE
          START STATEMENT SUBSTRING SYSTEM TABLE TABLESAMPLE TEMPORARY THEN TIES TIME TIMESTAMP TO
          TRAILING TRANSACTION TRIGGER TRIM TRUE TYPE UNBOUNDED UNION UNIQUE UNKNOWN UPDATE USER
          USING VALUE VALUES VARYING VIEW WHEN WHERE WINDOW WITH WITHIN WITHOUT WORK YEAR ZONE
          """
              .strip()
              .split("\\s+", -1));

  @Override
  public String getDatabaseProductName() {
    return "Coppice";
  }

  @Override
  public String getDriverName() {
    return "Coppice JDBC driver";
  }

  @Override
  public String getDatabaseProductVersion() {
    return VERSION;
  }

  @Override
  public String getDriverVersion() {
    return VERSION;
  }

  @Override
  public int getDriverMajorVersion() {
    return MAJOR_VERSION;
  }

  @Override
  public int getDatabaseMajorVersion() {
    return MAJOR_VERSION;
  }

  @Override
  public int getDriverMinorVersion() {
    return MINOR_VERSION;
  }

  @Override
  public int getDatabaseMinorVersion() {
    return MINOR_VERSION;
  }

  @Override
  public int getJDBCMajorVersion() {
    return 4;
  }

  @Override
  public int getJDBCMinorVersion() {
    return 3;
  }

  @Override
  public int getSQLStateType() {
    return sqlStateSQL;
  }

  @Override
  public String getIdentifierQuoteString() {
    return "\"";
  }

  @Override
  public String getSearchStringEscape() {
    return "\\";
  }

  @Override
  public String getExtraNameCharacters() {
    return "$#";
  }

  @Override
  public String getSQLKeywords() {
    return Script.keywords().stream()
        .sorted()
        .filter(word -> !STANDARD_WORDS.contains(word))
        .collect(Collectors.joining(","));
  }

  @Override
  public String getNumericFunctions() {
    return Lexicon.NUMERIC_ESCAPES;
  }

  @Override
  public String getStringFunctions() {
    return Lexicon.STRING_ESCAPES;
  }

  @Override
  public String getSystemFunctions() {
    return Lexicon.SYSTEM_ESCAPES;
  }

  @Override
  public String getTimeDateFunctions() {
    return Lexicon.DATE_ESCAPES;
  }

  @Override
  public String getSchemaTerm() {
    return "schema";
  }

  @Override
  public String getProcedureTerm() {
    return "procedure";
  }

  @Override
  public String getCatalogTerm() {
    return "catalog";
  }

  @Override
  public String getCatalogSeparator() {
    return ".";
  }

  @Override
  public boolean usesLocalFiles() {
    return true;
  }

  @Override
  public boolean storesUpperCaseIdentifiers() {
    return true;
  }

  @Override
  public boolean supportsMixedCaseQuotedIdentifiers() {
    return true;
  }

  @Override
  public boolean usesLocalFilePerTable() {
    return false;
  }

  @Override
  public boolean supportsMixedCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesLowerCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesMixedCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean storesUpperCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean storesLowerCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean storesMixedCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean isCatalogAtStart() {
    return false;
  }

  @Override
  public boolean doesMaxRowSizeIncludeBlobs() {
    return false;
  }

  @Override
  public int getMaxBinaryLiteralLength() {
    return 0;
  }

  @Override
  public int getMaxCharLiteralLength() {
    return ProductLimit.TEXT_BYTES.value();
  }

  @Override
  public int getMaxColumnNameLength() {
    return ProductLimit.NAME_LENGTH.value();
  }

  @Override
  public int getMaxColumnsInGroupBy() {
    return 0;
  }

  @Override
  public int getMaxColumnsInIndex() {
    return 0;
  }

  @Override
  public int getMaxColumnsInOrderBy() {
    return 0;
  }

  @Override
  public int getMaxColumnsInSelect() {
    return ProductLimit.COLUMNS.value();
  }

  @Override
  public int getMaxColumnsInTable() {
    return ProductLimit.COLUMNS.value();
  }

  @Override
  public int getMaxConnections() {
    return 0;
  }

  @Override
  public int getMaxCursorNameLength() {
    return 0;
  }

  @Override
  public int getMaxIndexLength() {
    return 0;
  }

  @Override
  public int getMaxSchemaNameLength() {
    return ProductLimit.NAME_LENGTH.value();
  }

  @Override
  public int getMaxProcedureNameLength() {
    return ProductLimit.NAME_LENGTH.value();
  }

  @Override
  public int getMaxCatalogNameLength() {
    return 0;
  }

  @Override
  public int getMaxRowSize() {
    return 0;
  }

  @Override
  public int getMaxStatementLength() {
    return ProductLimit.STATEMENT_LENGTH.value();
  }

  @Override
  public int getMaxStatements() {
    return 0;
  }

  @Override
  public int getMaxTableNameLength() {
    return ProductLimit.NAME_LENGTH.value();
  }

  @Override
  public int getMaxTablesInSelect() {
    return ProductLimit.JOINED_TABLES.value();
  }

  @Override
  public int getMaxUserNameLength() {
    return ProductLimit.NAME_LENGTH.value();
  }
}
