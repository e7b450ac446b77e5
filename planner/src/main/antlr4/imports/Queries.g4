// Queries and expressions.
grammar Queries;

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
    | word='ROWNUM' refused[Tokens.word($word)]                     # refusedValue
    | 'DEFAULT'                                                     # defaultValue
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

// The keywords here that are names too.
queryWord
    : 'ANY' | 'APPLY' | 'ASC' | 'BOTH' | 'BY' | 'CAST' | 'CONNECT' | 'CUBE' | 'DATE' | 'DAY' | 'DAYS'
    | 'DESC' | 'END' | 'ESCAPE' | 'EXTRACT' | 'FETCH' | 'FILTER' | 'FIRST' | 'GROUPING' | 'HOUR'
    | 'HOURS' | 'INTERVAL' | 'LAST' | 'LEADING' | 'MINUTE' | 'MINUTES' | 'MONTH' | 'MONTHS' | 'NEXT'
    | 'NULLS' | 'OFFSET' | 'ONLY' | 'OVER' | 'PERCENT' | 'PIVOT' | 'POSITION' | 'QUALIFY'
    | 'QUARTER' | 'QUARTERS' | 'RECURSIVE' | 'ROLLUP' | 'ROW' | 'ROWS' | 'SAMPLE' | 'SECOND'
    | 'SECONDS' | 'SETS' | 'SOME' | 'START' | 'SUBSTRING' | 'TABLESAMPLE' | 'TIMESTAMP' | 'TO'
    | 'TRAILING' | 'TRIM' | 'UNKNOWN' | 'UNPIVOT' | 'UPDATE' | 'WEEK' | 'WEEKS' | 'WINDOW'
    | 'WITHIN' | 'YEAR' | 'YEARS'
    ;
