// The statements about materialized views. Their clauses may come in any order.
grammar Materialized;

materializedDefinition
    : ('CREATE' | 'ALTER' | 'DROP') 'MATERIALIZED' 'VIEW' 'LOG' (ifExists | ifNotExists | 'FORCE')?
      'ON' objectName logClause*                                                   # viewLog
    | 'CREATE' orReplace? 'MATERIALIZED' 'VIEW' ifNotExists? objectName names?
      (partitioning | buildClause | refreshClause)*
      'AS' query ('WITH' noData='NO'? 'DATA')?                                     # createMaterialized
    | 'ALTER' 'MATERIALIZED' 'VIEW' ifExists? objectName
      (refreshClause | viewAlteration)+                                             # alterMaterialized
    | 'DROP' 'MATERIALIZED' 'VIEW' ifExists? objectName
      ('PRESERVE' refusedFor["PRESERVE TABLE", "keep the rows with CREATE TABLE AS first"])? # dropMaterialized
    | 'REFRESH' 'MATERIALIZED' 'VIEW' 'CONCURRENTLY'? objectName                   # refreshMaterialized
    | ('CREATE' | 'ALTER' | 'DROP') 'DIMENSION'
      refusedFor["a DIMENSION object", "leave it out, as query rewrite needs no declarations"] # refusedDimension
    ;

buildClause
    : 'BUILD' time=('IMMEDIATE' | 'DEFERRED')
    | 'ON' 'PREBUILT' refusedFor["ON PREBUILT TABLE", "leave it out, and the view builds its own rows"]
    ;

refreshClause
    : 'REFRESH' refreshOption+
    | moment='NEVER' 'REFRESH'
    | rewrite=('ENABLE' | 'DISABLE') 'QUERY' 'REWRITE'
    | ('ENABLE' | 'DISABLE') ('ON' 'QUERY' 'COMPUTATION' | 'CONCURRENT' 'REFRESH')
    | 'USING' 'NO'? 'INDEX'
    | physical
    ;

refreshOption
    : method=('FAST' | 'COMPLETE' | 'FORCE')
    | 'ON' moment=('DEMAND' | 'COMMIT' | 'STATEMENT')
    | ('START' | 'NEXT')
      refusedFor["a refresh by the clock (START WITH, NEXT)", "use ON COMMIT, or call DBMS_MVIEW.REFRESH from your scheduler"]
    | 'WITH' ('PRIMARY' 'KEY' | 'ROWID')
    | 'USING' ('ENFORCED' | 'TRUSTED') 'CONSTRAINTS'
    | 'USING' 'DEFAULT'? ('LOCAL' | 'MASTER')? 'ROLLBACK' 'SEGMENT'
    ;

viewAlteration
    : 'COMPILE'
    | 'CONSIDER' refusedFor["CONSIDER FRESH", "it could give stale answers, so refresh the view"]
    | 'RENAME' refusedFor["renaming a materialized view", "drop it and create it again"]
    | ('ADD' | 'DROP' | 'TRUNCATE' | 'SPLIT' | 'MERGE' | 'EXCHANGE' | 'MODIFY' | 'MOVE' | 'COALESCE')
      refusedFor["this form of ALTER MATERIALIZED VIEW", "a view's columns follow its query, and its partitions its fact table"]
    ;

// A refresh needs no log, so none of this has any effect.
logClause
    : ('WITH' | 'ADD') logged (','? logged)*
    | ('INCLUDING' | 'EXCLUDING') 'NEW' 'VALUES'
    | 'PURGE' 'IMMEDIATE' name?
    | 'FOR' name 'REFRESH'
    | physical
    ;

logged : 'PRIMARY' 'KEY' | 'ROWID' | 'SEQUENCE' | 'COMMIT' 'SCN' | names ;
