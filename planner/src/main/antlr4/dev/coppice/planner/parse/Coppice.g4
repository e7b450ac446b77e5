// Every statement that Coppice accepts. A keyword is a name too, unless `unreserved` leaves it out.
// Well-known syntax that is not built ends in `refused`, which names it in the error.
grammar Coppice;

options { caseInsensitive = true; }

singleStatement : statement SEMICOLON? EOF ;

statement
    : rowSource                                                                    # rows
    | 'EXPLAIN' analyze='ANALYZE'? rowSource                                       # explain
    | 'EXPLAIN' 'PLAN' ('SET' 'STATEMENT_ID' '=' STRING)? 'FOR' rowSource          # explainPlan
    | 'CREATE' 'TABLE' ifNotExists? objectName tableBody                           # createTable
    | 'CREATE' 'BITMAP'? 'INDEX' ifNotExists? index=objectName 'ON' target=objectName
      '(' indexColumn (',' indexColumn)* ')' (local | indexOption)*                # createIndex
    | 'DROP' 'TABLE' ifExists? objectName ('CASCADE' 'CONSTRAINTS'?)? 'PURGE'?     # dropTable
    | 'DROP' 'INDEX' ifExists? objectName 'ONLINE'? 'PURGE'?                       # dropIndex
    | 'ALTER' 'TABLE' objectName 'ADD' partition (',' partition)* maintenance*     # addPartitions
    | 'ALTER' 'TABLE' objectName 'DROP' ('PARTITION' | 'PARTITIONS')
      (name (',' name)* | partitionFor) maintenance*                               # dropPartitions
    | 'ALTER' 'TABLE' target=objectName 'EXCHANGE' 'PARTITION' (name | partitionFor)
      'WITH' 'TABLE' other=objectName ((including='INCLUDING' | 'EXCLUDING') 'INDEXES')?
      (('WITH' | 'WITHOUT') 'VALIDATION')? maintenance*                            # exchangePartition
    | 'COPY' objectName names? 'FROM' STRING
      ('WITH'? '(' option (',' option)* ')')?                                      # copy
    | 'ALTER' 'SESSION' 'SET' setting (','? setting)*                              # alterSession
    | ('BEGIN' ('TRANSACTION' | 'WORK')? | 'START' 'TRANSACTION')                  # begin
    | 'COMMIT' ('TRANSACTION' | 'WORK')?                                           # commit
    | 'ROLLBACK' ('TRANSACTION' | 'WORK')?                                         # rollback
    | refusedStatement                                                             # notBuilt
    ;

rowSource
    : query
    | insert
    | verb=('UPDATE' | 'DELETE' | 'MERGE') refused[Tokens.word($verb)]
    ;

insert
    : 'INSERT' 'INTO' objectName partitionName? names? query
      ('RETURNING' refused["RETURNING"] | 'ON' refused["ON CONFLICT"])?
    | 'INSERT' ('ALL' | 'FIRST') refused["INSERT into several tables"]
    ;

refusedStatement
    : verb=('TRUNCATE' | 'GRANT' | 'REVOKE' | 'COMMENT' | 'RENAME' | 'ANALYZE' | 'CALL' | 'EXEC'
      | 'EXECUTE' | 'SAVEPOINT' | 'LOCK' | 'SET' | 'DECLARE') refused[Tokens.word($verb)]
    | 'ROLLBACK' 'WORK'? 'TO' refused["ROLLBACK TO SAVEPOINT"]
    | 'CREATE' 'UNIQUE' refused["CREATE UNIQUE INDEX"]
    | 'CREATE' 'GLOBAL'? ('TEMPORARY' | 'TEMP') refused["CREATE TEMPORARY TABLE"]
    | 'CREATE' 'OR' 'REPLACE' 'TABLE' refused["CREATE OR REPLACE TABLE"]
    | verb=('CREATE' | 'ALTER' | 'DROP') ('OR' 'REPLACE')? objectKind
      refused[Tokens.word($verb) + " " + Tokens.words($objectKind.ctx)]
    | 'ALTER' what=('INDEX' | 'SYSTEM') refused["ALTER " + Tokens.word($what)]
    | 'ALTER' 'TABLE' objectName verb=('ADD' | 'DROP') ~('PARTITION' | 'PARTITIONS')
      refused["ALTER TABLE " + Tokens.word($verb) + " of a column or a constraint"]
    | 'ALTER' 'TABLE' objectName verb=('MODIFY' | 'ALTER' | 'RENAME' | 'TRUNCATE' | 'SPLIT'
      | 'MERGE' | 'MOVE' | 'COALESCE' | 'SET' | 'ENABLE' | 'DISABLE')
      refused["ALTER TABLE " + Tokens.word($verb)]
    | 'COPY' (objectName names? | '(' query ')') 'TO' refused["COPY TO"]
    ;

objectKind
    : 'MATERIALIZED'? 'VIEW' | 'SCHEMA' | 'SEQUENCE' | 'SYNONYM' | 'TRIGGER' | 'PROCEDURE'
    | 'FUNCTION' | 'USER' | 'TABLESPACE'
    ;

// The wildcard keeps this way open while the parser looks ahead. The `if` only stops javac from
// finding the wildcard's code unreachable.
refused[String feature]
    : {if ($feature != null) throw SyntaxErrors.unsupported(_input.LT(-1), $feature);} .*?
    ;

// Definitions

ifExists : 'IF' 'EXISTS' ;

ifNotExists : 'IF' 'NOT' 'EXISTS' ;

tableBody
    : '(' column (',' (column | constraint))* ')' physical* (partitioning physical*)? tableSource?
    | names? physical* (partitioning physical*)? tableSource
    ;

tableSource
    : 'AS' refused["CREATE TABLE AS"]
    | 'FOR' refused["CREATE TABLE FOR EXCHANGE"]
    ;

column : name dataType (nullability | constraint | columnSource)* ;

nullability : not='NOT'? 'NULL' 'ENABLE'? 'VALIDATE'? ('DISABLE' refused["DISABLE"])? ;

constraint
    : 'CONSTRAINT' refused["a named constraint"]
    | 'PRIMARY' 'KEY' refused["a PRIMARY KEY constraint"]
    | ('FOREIGN' 'KEY' | 'REFERENCES') refused["a FOREIGN KEY constraint"]
    | 'UNIQUE' refused["a UNIQUE constraint"]
    | 'CHECK' refused["a CHECK constraint"]
    ;

columnSource
    : 'DEFAULT' refused["DEFAULT"]
    | ('GENERATED' | 'AS') refused["a generated column"]
    ;

dataType
    : typeName ('(' (precision=INTEGER | anyPrecision='*') (',' minus='-'? scale=INTEGER)?
      ('CHAR' | 'BYTE')? ')')?
      ('WITHOUT' 'TIME' 'ZONE' | 'WITH' 'LOCAL'? 'TIME' refused["a type with a time zone"])?
    ;

typeName : 'DOUBLE' 'PRECISION' | ('CHARACTER' | 'CHAR') 'VARYING' | name ;

partitioning
    : 'PARTITION' 'BY' 'RANGE' '(' name (',' refused["a partition key of several columns"])? ')'
      ('INTERVAL' refused["INTERVAL partitioning"] | 'SUBPARTITION' refused["SUBPARTITION BY"])?
      '(' partition (',' partition)* ')'
    | 'PARTITION' 'BY' method=('LIST' | 'HASH' | 'REFERENCE')
      refused[Tokens.word($method) + " partitioning"]
    ;

partition
    : 'PARTITION' name 'VALUES' 'LESS' 'THAN'
      ('(' ('MAXVALUE' | expression) ')' | 'MAXVALUE') physical*
    ;

partitionName : 'PARTITION' ('(' name ')' | partitionFor) ;

partitionFor : 'FOR' refused["PARTITION FOR"] ;

indexColumn
    : name ('ASC' | 'DESC')?
    | name '(' refused["an index on an expression"]
    | name '.' refused["a bitmap join index"]
    ;

local : 'LOCAL' ('(' 'PARTITION' name? physical* (',' 'PARTITION' name? physical*)* ')')? ;

indexOption : physical | 'ONLINE' | 'GLOBAL' refused["a GLOBAL index"] ;

maintenance : ('UPDATE' | 'INVALIDATE') 'GLOBAL'? 'INDEXES' | physical ;

// Accepted, and of no effect.
physical
    : 'SEGMENT' 'CREATION' ('IMMEDIATE' | 'DEFERRED')
    | ('PCTFREE' | 'PCTUSED' | 'INITRANS' | 'MAXTRANS') INTEGER
    | 'TABLESPACE' name
    | 'STORE' 'IN' names
    | 'STORAGE' '(' ~')'* ')'
    | 'PARALLEL' (INTEGER | '(' 'DEGREE' ~')'* ')')?
    | (('ROW' | 'COLUMN') 'STORE')? 'COMPRESS'
      (INTEGER | 'BASIC' | 'ADVANCED' | 'FOR' ('ALL' | name) ('LOW' | 'HIGH' | 'OPERATIONS')?)?
    | ('ENABLE' | 'DISABLE') 'ROW' 'MOVEMENT'
    | 'COMPUTE' 'STATISTICS' | 'ORGANIZATION' 'HEAP' | 'NO'? 'INMEMORY'
    | 'LOGGING' | 'NOLOGGING' | 'NOPARALLEL' | 'NOCOMPRESS' | 'CACHE' | 'NOCACHE'
    | 'MONITORING' | 'NOMONITORING'
    ;

option : (name | 'NULL') ('='? optionValue)? ;

setting : name '=' optionValue ;

optionValue : STRING | '-'? (INTEGER | DECIMAL) | name | 'TRUE' | 'FALSE' | 'ON' | 'DEFAULT' ;

// Queries

query
    : with? queryTerm (setOperator queryTerm)* ('ORDER' 'BY' sortKey (',' sortKey)*)?
      (limit offset? | offset limit?)? ('FOR' 'UPDATE' refused["FOR UPDATE"])?
    ;

with : 'WITH' (withItem (',' withItem)* | 'RECURSIVE' refused["WITH RECURSIVE"]) ;

withItem : name names? 'AS' '(' query ')' ;

setOperator
    : 'UNION' (all='ALL' | 'DISTINCT')?
    | word=('INTERSECT' | 'EXCEPT' | 'MINUS') refused[Tokens.word($word)]
    ;

queryTerm : select | values | '(' query ')' ;

select
    : 'SELECT' (distinct='DISTINCT' ('ON' refused["DISTINCT ON"])? | 'ALL')?
      selectItem (',' selectItem)*
      ('FROM' joinedTable (',' joinedTable)*)?
      ('WHERE' where=expression)?
      (('CONNECT' 'BY' | 'START' 'WITH') refused["CONNECT BY"])?
      ('GROUP' 'BY' groupKey (',' groupKey)*)?
      ('HAVING' having=expression)?
      (word=('QUALIFY' | 'WINDOW') refused[Tokens.word($word)])?
    ;

selectItem : (objectName '.')? star='*' | expression ('AS'? name)? ;

groupKey
    : '(' ')'
    | word=('ROLLUP' | 'CUBE') '(' refused[Tokens.word($word)]
    | 'GROUPING' 'SETS' refused["GROUPING SETS"]
    | 'ALL' refused["GROUP BY ALL"]
    | expression
    ;

sortKey : expression ('ASC' | descending='DESC')? ('NULLS' (first='FIRST' | last='LAST'))? ;

limit
    : 'LIMIT' (value | all='ALL')
    | 'FETCH' ('FIRST' | 'NEXT') value? ('PERCENT' refused["FETCH PERCENT"])? ('ROW' | 'ROWS')
      ('ONLY' | 'WITH' refused["FETCH WITH TIES"])
    ;

offset : 'OFFSET' value ('ROW' | 'ROWS')? ;

values : 'VALUES' row (',' row)* ;

row : '(' expressions ')' ;

joinedTable : table join* ;

join
    : cross='CROSS' 'JOIN' table
    | natural='NATURAL' joinKind table
    | joinKind table ('ON' expression | 'USING' names)
    | ('CROSS' | 'OUTER') 'APPLY' refused["APPLY"]
    | word=('PIVOT' | 'UNPIVOT' | 'SAMPLE' | 'TABLESAMPLE') refused[Tokens.word($word)]
    ;

joinKind : ('INNER' | side=('LEFT' | 'RIGHT' | 'FULL') 'OUTER'?)? 'JOIN' ;

table
    : objectName partitionName? alias?                        # namedTable
    | objectName '(' expressions? ')' alias?                  # tableFunction
    | 'TABLE' '(' objectName ('(' expressions? ')')? ')' alias? # tableFunction
    | '(' query ')' alias?                                    # derivedTable
    | '(' joinedTable ')'                                     # nestedJoin
    | 'LATERAL' refused["LATERAL"]                            # lateralTable
    ;

alias : 'AS'? name names? ;

// Expressions

expressions : expression (',' expression)* ;

expression : conjunction ('OR' conjunction)* ;

conjunction : predicate ('AND' predicate)* ;

predicate : nots+='NOT'* value test* ;

test
    : comparator quantifier=('ANY' | 'SOME' | 'ALL') '(' query ')'  # quantified
    | comparator value                                              # comparison
    | not='NOT'? 'BETWEEN' value 'AND' value                        # between
    | not='NOT'? 'IN' '(' (query | expressions) ')'                 # in
    | not='NOT'? 'LIKE' value ('ESCAPE' value)?                     # like
    | 'IS' not='NOT'? what=('NULL' | 'UNKNOWN' | 'TRUE' | 'FALSE')  # is
    | 'IS' not='NOT'? 'DISTINCT' 'FROM' value                       # distinctFrom
    ;

comparator : '=' | '<>' | '!=' | '^=' | '<' | '<=' | '>' | '>=' ;

value
    : (INTEGER | DECIMAL)                                           # number
    | STRING                                                        # string
    | word=('NULL' | 'TRUE' | 'FALSE')                              # truthValue
    | type=('DATE' | 'TIMESTAMP') STRING                            # datetime
    | 'INTERVAL' (STRING | minus='-'? (INTEGER | DECIMAL)) unit ('TO' unit)? # interval
    | 'INTERVAL' STRING                                             # spelledInterval
    | PARAMETER                                                     # parameter
    | word=('SYSDATE' | 'SYSTIMESTAMP' | 'CURRENT_DATE' | 'CURRENT_TIMESTAMP' | 'LOCALTIMESTAMP'
      | 'USER') ('(' ')')?                                          # sessionValue
    | 'CASE' subject=expression? ('WHEN' parts+=expression 'THEN' parts+=expression)+
      ('ELSE' otherwise=expression)? 'END'                          # case
    | 'CAST' '(' expression 'AS' dataType ')'                       # cast
    | 'EXTRACT' '(' name 'FROM' expression ')'                      # extract
    | 'POSITION' '(' value 'IN' value ')'                           # position
    | 'SUBSTRING' '(' value 'FROM' value ('FOR' value)? ')'         # substring
    | 'TRIM' '(' (side=('LEADING' | 'TRAILING' | 'BOTH') characters=value? | characters=value)?
      'FROM' trimmed=value ')'                                         # trim
    | 'EXISTS' '(' query ')'                                        # exists
    | functionName '(' (star='*' | (distinct='DISTINCT' | 'ALL')? expressions)? ')'
      ('FILTER' '(' 'WHERE' expression ')')? analytic?              # call
    | name ('.' name)* ('(+)' refused["the outer join mark (+)"])?  # reference
    | '(' query ')'                                                 # subquery
    | '(' expression (',' refused["a row of several values"])? ')'  # parenthesized
    | word=('ROWNUM' | 'DEFAULT') refused[Tokens.word($word)]               # refusedValue
    | value '::' dataType                                           # postfixCast
    | sign=('+' | '-') value                                        # signed
    | value operator=('*' | '/' | '%') value                        # binary
    | value operator=('+' | '-') value                              # binary
    | value operator='||' value                                     # binary
    ;

functionName : name | 'LEFT' | 'RIGHT' ;

analytic
    : 'OVER' ('(' | name) refused["a window function"]
    | 'WITHIN' 'GROUP' refused["WITHIN GROUP"]
    ;

unit
    : word=('YEAR' | 'YEARS' | 'QUARTER' | 'QUARTERS' | 'MONTH' | 'MONTHS' | 'WEEK' | 'WEEKS' | 'DAY'
      | 'DAYS' | 'HOUR' | 'HOURS' | 'MINUTE' | 'MINUTES' | 'SECOND' | 'SECONDS')
      ('(' INTEGER (',' INTEGER)? ')')?
    ;

// Names

objectName : (qualifier=name '.')? last=name ;

names : '(' name (',' name)* ')' ;

name : WORD | QUOTED_NAME | unreserved ;

unreserved
    : 'ADD' | 'ADVANCED' | 'ALTER' | 'ANALYZE' | 'ANY' | 'APPLY' | 'ASC' | 'BASIC' | 'BEGIN'
    | 'BITMAP' | 'BOTH' | 'BY' | 'BYTE' | 'CACHE' | 'CALL' | 'CASCADE' | 'CAST' | 'CHAR'
    | 'CHARACTER' | 'COALESCE' | 'COLUMN' | 'COMMENT' | 'COMMIT' | 'COMPRESS' | 'COMPUTE'
    | 'CONNECT' | 'CONSTRAINTS' | 'COPY' | 'CREATION' | 'CUBE' | 'DATE' | 'DAY' | 'DAYS'
    | 'DECLARE' | 'DEFERRED' | 'DEGREE' | 'DELETE' | 'DESC' | 'DISABLE' | 'DOUBLE' | 'DROP'
    | 'ENABLE' | 'END' | 'ESCAPE' | 'EXCHANGE' | 'EXCLUDING' | 'EXEC' | 'EXECUTE' | 'EXPLAIN'
    | 'EXTRACT' | 'FETCH' | 'FILTER' | 'FIRST' | 'FOREIGN' | 'FUNCTION' | 'GENERATED' | 'GLOBAL'
    | 'GRANT' | 'GROUPING' | 'HASH' | 'HEAP' | 'HIGH' | 'HOUR' | 'HOURS' | 'IF' | 'IMMEDIATE'
    | 'INCLUDING' | 'INDEX' | 'INDEXES' | 'INITRANS' | 'INMEMORY' | 'INSERT' | 'INTERVAL'
    | 'INVALIDATE' | 'KEY' | 'LAST' | 'LEADING' | 'LESS' | 'LIST' | 'LOCAL' | 'LOCK' | 'LOGGING'
    | 'LOW' | 'MATERIALIZED' | 'MAXTRANS' | 'MAXVALUE' | 'MERGE' | 'MINUTE' | 'MINUTES' | 'MODIFY'
    | 'MONITORING' | 'MONTH' | 'MONTHS' | 'MOVE' | 'MOVEMENT' | 'NEXT' | 'NO' | 'NOCACHE'
    | 'NOCOMPRESS' | 'NOLOGGING' | 'NOMONITORING' | 'NOPARALLEL' | 'NULLS' | 'OFFSET' | 'ONLINE'
    | 'ONLY' | 'OPERATIONS' | 'ORGANIZATION' | 'OVER' | 'PARALLEL' | 'PARTITION' | 'PARTITIONS'
    | 'PCTFREE' | 'PCTUSED' | 'PERCENT' | 'PIVOT' | 'PLAN' | 'POSITION' | 'PRECISION' | 'PRIMARY'
    | 'PROCEDURE' | 'PURGE' | 'QUALIFY' | 'QUARTER' | 'QUARTERS' | 'RANGE' | 'RECURSIVE'
    | 'REFERENCE' | 'REFERENCES' | 'RENAME' | 'REPLACE' | 'RETURNING' | 'REVOKE' | 'ROLLBACK'
    | 'ROLLUP' | 'ROW' | 'ROWS' | 'SAMPLE' | 'SAVEPOINT' | 'SCHEMA' | 'SECOND' | 'SECONDS'
    | 'SEGMENT' | 'SEQUENCE' | 'SESSION' | 'SET' | 'SETS' | 'SOME' | 'SPLIT' | 'START'
    | 'STATEMENT_ID' | 'STATISTICS' | 'STORAGE' | 'STORE' | 'SUBPARTITION' | 'SUBSTRING'
    | 'SYNONYM' | 'SYSTEM' | 'TABLESAMPLE' | 'TABLESPACE' | 'TEMP' | 'TEMPORARY' | 'THAN' | 'TIME'
    | 'TIMESTAMP' | 'TO' | 'TRAILING' | 'TRANSACTION' | 'TRIGGER' | 'TRIM' | 'TRUNCATE'
    | 'UNKNOWN' | 'UNPIVOT' | 'UPDATE' | 'VALIDATE' | 'VALIDATION' | 'VARYING' | 'VIEW' | 'WEEK'
    | 'WEEKS' | 'WINDOW' | 'WITHIN' | 'WITHOUT' | 'WORK' | 'YEAR' | 'YEARS' | 'ZONE'
    ;

SEMICOLON : ';' ;
STRING : 'N'? '\'' (~'\'' | '\'\'')* '\'' ;
INTEGER : DIGIT+ ;
DECIMAL : (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ('E' [+-]? DIGIT+)? ;
PARAMETER : '?' | ':' (LETTER | DIGIT)+ ;
WORD : LETTER (LETTER | DIGIT | [$#])* ;
QUOTED_NAME : '"' (~'"' | '""')* '"' ;

HINT : ('/*+' COMMENT_TEXT '*'+ '/' | '--+' ~[\r\n]*) -> channel(HIDDEN) ;
COMMENT : ('/*' COMMENT_TEXT '*'+ '/' | '--' ~[\r\n]*) -> skip ;
BLANK : [\p{White_Space}\uFEFF]+ -> skip ;

// Mistakes become tokens that the parser rejects, so the lexer itself never fails.
UNCLOSED : '\'' (~'\'' | '\'\'')* | '"' (~'"' | '""')* | '/*' COMMENT_TEXT '*'* ;
NUMBER_WITH_LETTERS : DIGIT+ LETTER (LETTER | DIGIT)* ;
STRAY : . ;

fragment COMMENT_TEXT : (~'*' | '*'+ ~[*/])* ;
fragment DIGIT : [0-9] ;
fragment LETTER options { caseInsensitive = false; } : [\p{L}\p{M}_] ;
