// Every statement that Coppice accepts. A keyword is a name too, unless `unreserved` leaves it out.
// Well-known syntax that is not built ends in `refused`, which names it in the error.
grammar Coppice;

options { caseInsensitive = true; }

import Changes, Queries;

singleStatement : statement SEMICOLON? EOF ;

singleQuery : query EOF ;

singleExpression : expression EOF ;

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

// Names

objectName : (qualifier=name '.')? last=name ;

names : '(' name (',' name)* ')' ;

name : WORD | QUOTED_NAME | unreserved ;

unreserved : statementWord | changeWord | queryWord ;

statementWord
    : 'ADD' | 'ADVANCED' | 'ALTER' | 'ANALYZE' | 'BASIC' | 'BEGIN' | 'BITMAP' | 'BYTE' | 'CACHE'
    | 'CALL' | 'CASCADE' | 'CHAR' | 'CHARACTER' | 'COALESCE' | 'COLUMN' | 'COMMENT' | 'COMMIT'
    | 'COMPRESS' | 'COMPUTE' | 'CONSTRAINTS' | 'COPY' | 'CREATION' | 'DECLARE' | 'DEFERRED'
    | 'DEGREE' | 'DISABLE' | 'DOUBLE' | 'DROP' | 'ENABLE' | 'EXCHANGE' | 'EXCLUDING' | 'EXEC'
    | 'EXECUTE' | 'EXPLAIN' | 'FOREIGN' | 'FUNCTION' | 'GENERATED' | 'GLOBAL' | 'GRANT' | 'HASH'
    | 'HEAP' | 'HIGH' | 'IF' | 'IMMEDIATE' | 'INCLUDING' | 'INDEX' | 'INDEXES' | 'INITRANS'
    | 'INMEMORY' | 'INVALIDATE' | 'KEY' | 'LESS' | 'LIST' | 'LOCAL' | 'LOCK' | 'LOGGING' | 'LOW'
    | 'MATERIALIZED' | 'MAXTRANS' | 'MAXVALUE' | 'MODIFY' | 'MONITORING' | 'MOVE' | 'MOVEMENT'
    | 'NO' | 'NOCACHE' | 'NOCOMPRESS' | 'NOLOGGING' | 'NOMONITORING' | 'NOPARALLEL' | 'ONLINE'
    | 'OPERATIONS' | 'ORGANIZATION' | 'PARALLEL' | 'PARTITION' | 'PARTITIONS' | 'PCTFREE'
    | 'PCTUSED' | 'PLAN' | 'PRECISION' | 'PRIMARY' | 'PROCEDURE' | 'PURGE' | 'RANGE' | 'REFERENCE'
    | 'REFERENCES' | 'RENAME' | 'REPLACE' | 'REVOKE' | 'ROLLBACK' | 'SAVEPOINT' | 'SCHEMA'
    | 'SEGMENT' | 'SEQUENCE' | 'SESSION' | 'SET' | 'SPLIT' | 'STATEMENT_ID' | 'STATISTICS'
    | 'STORAGE' | 'STORE' | 'SUBPARTITION' | 'SYNONYM' | 'SYSTEM' | 'TABLESPACE' | 'TEMP'
    | 'TEMPORARY' | 'THAN' | 'TIME' | 'TRANSACTION' | 'TRIGGER' | 'TRUNCATE' | 'VALIDATE'
    | 'VALIDATION' | 'VARYING' | 'VIEW' | 'WITHOUT' | 'WORK' | 'ZONE'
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
