CREATE TABLE t (a INTEGER, "b" INTEGER);
CREATE TABLE "mixed Case" (a INTEGER);
INSERT INTO t VALUES (1, 1), (2, 1);

SELECT DBMS_STATS.GET_PREFS('method_opt'), dbms_stats.get_prefs('DEGREE', USER, 't');
--| FOR ALL COLUMNS SIZE AUTO | NULL

BEGIN dbms_stats.set_table_prefs(USER, 't', 'degree', 2); NULL; sys.dbms_stats.set_table_prefs(pvalue => 'for columns "b" size 5', pname => 'METHOD_OPT', tabname => 'T', ownname => 'main'); dbms_stats.gather_table_stats(USER, LOWER('T')); END;
ALTER TABLE t RENAME TO u;
--> restart

SELECT table_name, DBMS_STATS.GET_PREFS('DEGREE', tabname => table_name) FROM user_tables ORDER BY 1;
--| U | 2
--| mixed Case | NULL

SELECT column_name FROM user_tab_col_statistics WHERE histogram = 'FREQUENCY';
--| b

EXECUTE DBMS_STATS.SET_TABLE_PREFS(USER, 'u', 'DEGREE', NULL);
EXECUTE DBMS_STATS.SET_TABLE_PREFS(USER, '"mixed Case"', 'DEGREE', DBMS_STATS.AUTO_DEGREE);
SELECT DBMS_STATS.GET_PREFS('DEGREE', NULL, 'u'), DBMS_STATS.GET_PREFS('DEGREE', NULL, 'mixed Case');
--| NULL | DBMS_STATS.AUTO_DEGREE

{call DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', NULL, DBMS_STATS.AUTO_SAMPLE_SIZE, FALSE, DBMS_STATS.DEFAULT_METHOD_OPT, DBMS_STATS.DEFAULT_DEGREE, 'GLOBAL AND PARTITION', DBMS_STATS.AUTO_CASCADE, no_invalidate => TRUE, force => TRUE)};

-- A block happens wholly or not at all.
BEGIN dbms_stats.delete_table_stats(USER, 'u'); dbms_stats.delete_table_stats(USER, 'v'); END;
--> error 42704: no table V in schema MAIN

SELECT last_analyzed IS NOT NULL FROM user_tables WHERE table_name = 'U';
--| true

CALL DBMS_STATS.GATHER_TABLE_STAT(USER, 'u');
--> error 42883: did you mean DBMS_STATS.GATHER_TABLE_STATS?
CALL gather_schema_stats(USER);
--> error 42883: did you mean DBMS_STATS.GATHER_SCHEMA_STATS?
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', methodopt => 'x');
--> error 42883: no parameter methodopt; did you mean method_opt?
CALL DBMS_STATS.GATHER_TABLE_STATS(USER);
--> error 42883: needs the argument tabname
CALL DBMS_STATS.GATHER_TABLE_STATS(ownname => USER, 'u');
--> error 42883: after a named one
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', tabname => 'u');
--> error 42883: tabname is given twice
CALL DBMS_STATS.SET_TABLE_PREFS(USER, 'u', 'DEGREE', 1, 2);
--> error 42883: at most 4 arguments
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, u);
--> error 42883: single quotes
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', degree => DBMS_STATS.AUTO_DEGRE);
--> error 42883: did you mean AUTO_DEGREE?
CALL DBMS_STATS.GET_PREFS('DEGREE');
--> error 42883: is a function
CALL DBMS_STATS.GATHER_TABLE_STATS('nobody', 'u');
--> error 42704: no schema NOBODY
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', 'p1');
--> error 42704: no partition P1 in table U
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', method_opt => 'FOR COLUMNS c');
--> error 42704: names C & no such column
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', method_opt => 'FOR ALL COLUMNS SIZE 2049');
--> error 22023: has 2049 & 1 to 2048
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', method_opt => 'FOR ALL');
--> error 22023: ends where it needs COLUMNS
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', method_opt => 'FOR COLUMNS (a, "b")');
--> error 0A000: group of columns
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', estimate_percent => 101);
--> error 22023: estimate_percent cannot be '101'
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', degree => 0);
--> error 22023: degree cannot be '0'
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', granularity => 'FINE');
--> error 22023: granularity cannot be 'FINE'
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'u', stattab => 'saved');
--> error 0A000: stattab
CALL DBMS_STATS.SET_TABLE_PREFS(USER, 'u', 'INCREMENTL', 'TRUE');
--> error 22023: did you mean INCREMENTAL?
SELECT DBMS_STATS.GET_PREFS('COLOUR');
--> error 22023: no preference COLOUR; there are METHOD_OPT
BEGIN DELETE FROM u; END;
--> error 0A000: anything but calls

-- A preference can outlast the column that it names.
CREATE TABLE renamed (a INTEGER);
EXEC DBMS_STATS.SET_TABLE_PREFS(USER, 'renamed', 'METHOD_OPT', 'FOR COLUMNS a SIZE 10');
ALTER TABLE renamed RENAME COLUMN a TO b;
EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 'renamed');
--> error 42704: the METHOD_OPT that SET_TABLE_PREFS has stored names A
