// Every statement that Coppice accepts. A keyword is a name too, unless `name` leaves it out.
// Well-known syntax that is not built ends in `refused`, which names it in the error.
grammar Coppice;

options { caseInsensitive = true; }

import Changes, Clustering, Definitions, Maintenance, Materialized, Names, Partitions, Queries;

singleStatement : statement SEMICOLON? EOF ;

singleQuery : query EOF ;

singleExpression : expression EOF ;

statement
    : rowSource                                                                    # rows
    | 'EXPLAIN' word='ANALYZE'? ('FORMAT' '='? format=name)? rowSource             # explain
    | 'EXPLAIN' word='PASSES' rowSource                                            # explain
    | 'EXPLAIN' word='PLAN' ('SET' 'STATEMENT_ID' '=' STRING)? 'FOR' rowSource     # explain
    | definition                                                                   # define
    | materializedDefinition                                                       # define
    | 'COPY' objectName names? 'FROM' STRING optionList?                           # copy
    | 'COPY' (objectName partitionName? names? | '(' query ')')
      'TO' STRING optionList?                                                      # copyTo
    | 'ALTER' 'SESSION' 'SET' setting (','? setting)*                              # alterSession
    | 'SET' 'SCHEMA' (name | STRING)                                               # setSchema
    | ('BEGIN' ('TRANSACTION' | 'WORK')? | 'START' 'TRANSACTION')
      (('READ' | 'ISOLATION') refused["a transaction mode"])?                      # transactionControl
    | 'COMMIT' ('TRANSACTION' | 'WORK')?                                           # transactionControl
    | 'ROLLBACK' ('TRANSACTION' | 'WORK')?                                         # transactionControl
    | 'SAVEPOINT' name                                                             # transactionControl
    | 'ROLLBACK' ('TRANSACTION' | 'WORK')? 'TO' 'SAVEPOINT'? name                  # transactionControl
    | 'RELEASE' 'SAVEPOINT'? name                                                  # transactionControl
    | 'BACKUP' 'DATABASE'? 'TO' STRING                                             # backup
    | 'RESTORE' 'DAMAGED' 'FILES' 'FROM' STRING                                    # restore
    | 'CHECK' 'DATABASE'                                                           # checkDatabase
    | ('CALL' | 'EXEC' | 'EXECUTE') procedureCall                                  # calls
    | '{' 'CALL' procedureCall '}'                                                 # calls
    | '{' PARAMETER '=' 'CALL' value '}'                                           # functionEscape
    | 'BEGIN' (blockItem SEMICOLON)+ 'END'                                         # calls
    | refusedStatement                                                             # notBuilt
    ;

procedureCall
    : ((system=name '.')? owner=name '.')? last=name ('(' (argument (',' argument)*)? ')')?
    ;

blockItem
    : ('SELECT' | 'INSERT' | 'UPDATE' | 'DELETE' | 'MERGE' | 'FOR' | 'IF' | 'EXECUTE' | 'COMMIT')
      refused["a block that holds anything but calls of procedures"]
    | 'NULL'
    | procedureCall
    ;

refusedStatement
    : verb=('GRANT' | 'REVOKE' | 'ANALYZE' | 'LOCK' | 'SET' | 'DECLARE')
      refused[Tokens.word($verb)]
    | 'CREATE' 'GLOBAL'? ('TEMPORARY' | 'TEMP') refused["CREATE TEMPORARY TABLE"]
    | verb=('CREATE' | 'ALTER' | 'DROP') ('OR' 'REPLACE')? objectKind
      refused[Tokens.word($verb) + " " + Tokens.words($objectKind.ctx)]
    | 'ALTER' what=('SYSTEM' | 'VIEW' | 'SCHEMA' | 'SEQUENCE')
      refused["ALTER " + Tokens.word($what)]
    ;

objectKind : 'SYNONYM' | 'TRIGGER' | 'PROCEDURE' | 'FUNCTION' | 'USER' | 'TABLESPACE' ;

// The wildcard keeps this way open while the parser looks ahead. The `if` only stops javac from
// finding the wildcard's code unreachable.
refused[String feature]
    : {if ($feature != null) throw SyntaxErrors.unsupported(_input.LT(-1), $feature);} .*?
    ;

refusedFor[String feature, String advice]
    : {if ($feature != null) throw SyntaxErrors.unsupported(_input.LT(-1), $feature, $advice);} .*?
    ;

// Types and options

dataType
    : typeName ('(' (precision=INTEGER | anyPrecision='*') (',' minus='-'? scale=INTEGER)?
      ('CHAR' | 'BYTE')? ')')?
      ('WITHOUT' 'TIME' 'ZONE' | 'WITH' 'LOCAL'? 'TIME' refused["a type with a time zone"])?
    ;

typeName : 'DOUBLE' 'PRECISION' | ('CHARACTER' | 'CHAR') 'VARYING' | name ;

optionList : 'WITH'? '(' option (',' option)* ')' ;

option : (key=name | 'NULL') ('='? (schema=name '.')? optionValue | '(' fileColumn (',' fileColumn)* ')')? ;

setting : (name | 'CURRENT_SCHEMA') '=' optionValue ;

optionValue : STRING | '-'? (INTEGER | DECIMAL) | name | 'TRUE' | 'FALSE' | 'ON' | 'DEFAULT' ;

// Names

// With the optional part last, one token tells whether it is there.
objectName returns [NameContext qualifier] : last=name ('.' {$qualifier = $last.ctx;} last=name)? ;

names : '(' name (',' name)* ')' ;

SEMICOLON : ';' ;
STRING
    : ('N' | 'U&')? '\'' (~'\'' | '\'\'')* '\''
    | 'N'? 'Q\'' ('[' .*? ']\'' | '{' .*? '}\'' | '(' .*? ')\'' | '<' .*? '>\'' | '!' .*? '!\''
      | '#' .*? '#\'' | '|' .*? '|\'' | '~' .*? '~\'')
    ;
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
