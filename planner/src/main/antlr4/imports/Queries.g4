// Queries and expressions.
grammar Queries;

query
    : with? queryTerm (setOperator queryTerm)* orderBy?
      (limit offset? | offset limit? | '{' limit offset? '}')?
      ('FOR' 'UPDATE' refused["FOR UPDATE"])?
    ;

with : 'WITH' recursive='RECURSIVE'? withItem (',' withItem)* ;

withItem
    : name names? 'AS' (not='NOT'? materialized='MATERIALIZED')? '(' query ')'
      (word=('SEARCH' | 'CYCLE') refused[Tokens.word($word) + " in a recursive WITH"])?
    ;

setOperator : word=('UNION' | 'INTERSECT' | 'EXCEPT' | 'MINUS') (all='ALL' | 'DISTINCT')? ;

queryTerm : select | values | '(' query ')' ;

select
    : 'SELECT' (distinct=('DISTINCT' | 'UNIQUE') ('ON' '(' distinctOn=expressions ')')? | 'ALL')?
      ('TOP' INTEGER refused["TOP in place of LIMIT or FETCH FIRST"])?
      selectItem (',' selectItem)*
      ('FROM' joinedTable (',' joinedTable)*)?
      ('WHERE' where=expression)?
      ('CONNECT' 'BY' connectBy=expression)?
      ('START' 'WITH' refused["START WITH"])?
      ('GROUP' 'BY' (groupByAll='ALL' | groupKey (',' groupKey)*))?
      ('HAVING' having=expression)?
      ('WINDOW' namedWindow (',' namedWindow)*)?
      ('QUALIFY' qualify=expression)?
    ;

selectItem
    : (objectName '.')? star='*' (word=('EXCEPT' | 'EXCLUDE') '(' name refused["* " + Tokens.word($word)])?
    | expression ('AS'? name)?
    ;

groupKey
    : word=('ROLLUP' | 'CUBE') '(' keyList (',' keyList)* ')'
    | 'GROUPING' word='SETS' '(' groupKey (',' groupKey)* ')'
    | keyList
    ;

keyList : '(' ')' | expression ;

namedWindow : name 'AS' window ;

window : '(' name?? ('PARTITION' 'BY' expressions)? orderBy? frame? ')' ;

frame
    : word=('ROWS' | 'RANGE' | 'GROUPS') (edge | 'BETWEEN' edge 'AND' edge)
      ('EXCLUDE' (exclusion='CURRENT' 'ROW' | exclusion=('GROUP' | 'TIES') | 'NO' 'OTHERS'))?
    ;

edge : 'CURRENT' 'ROW' | ('UNBOUNDED' | value) side=('PRECEDING' | 'FOLLOWING') ;

orderBy : 'ORDER' 'BY' sortKey (',' sortKey)* ;

sortKey : expression ('ASC' | descending='DESC')? ('NULLS' (first='FIRST' | last='LAST'))? ;

limit
    : 'LIMIT' (value | all='ALL')
    | 'FETCH' ('FIRST' | 'NEXT') value?? percent='PERCENT'? ('ROW' | 'ROWS')
      ('ONLY' | 'WITH' ties='TIES')
    ;

offset : 'OFFSET' value ('ROW' | 'ROWS')? ;

values : 'VALUES' row (',' row)* ;

row : '(' expressions ')' ;

joinedTable : table join* ;

join
    : cross='CROSS' 'JOIN' table
    | natural='NATURAL' joinKind table
    | joinKind table join* ('ON' expression | 'USING' names)
    | foreignJoin refusedFor[Tokens.words($foreignJoin.ctx), Keywords.ALIAS_ADVICE]
    | apply=('CROSS' | 'OUTER') 'APPLY' table
    | pivot
    | unpivot
    | word=('SAMPLE' | 'TABLESAMPLE') refused[Tokens.word($word)]
    ;

pivot
    : 'PIVOT' '(' measures+=aliased (',' measures+=aliased)* 'FOR' nameOrNames
      'IN' '(' headings+=aliased (',' headings+=aliased)* ')' ')' alias?
    ;

aliased : expression ('AS'? name)? ;

unpivot
    : 'UNPIVOT' ((include='INCLUDE' | 'EXCLUDE') 'NULLS')? '(' measures=nameOrNames
      'FOR' labels=nameOrNames 'IN' '(' unpivoted (',' unpivoted)* ')' ')' alias?
    ;

unpivoted : nameOrNames ('AS' expression)? ;

nameOrNames : name | '(' name (',' name)* ')' ;

joinKind
    : ('INNER' | side=('LEFT' | 'RIGHT' | 'FULL') 'OUTER'? | 'LEFT'? filter=('SEMI' | 'ANTI'))? 'JOIN'
    ;

// Joins of other systems, whose first word must not pass for an alias.
foreignJoin
    : joinSide? ('ASOF' | 'POSITIONAL' | 'ANY' | 'EXCEPTION') joinSide? 'JOIN'
    | (('RIGHT' | 'FULL') ('SEMI' | 'ANTI') | ('SEMI' | 'ANTI') joinSide) 'JOIN'
    ;

joinSide : 'INNER' | ('LEFT' | 'RIGHT' | 'FULL') 'OUTER'? ;

table
    : objectName partitionName? alias?                        # namedTable
    | STRING optionList? (alias | 'AS'? name fileColumns)?    # fileTable
    | objectName '(' expressions? ')' alias?                  # tableFunction
    | 'TABLE' '(' objectName ('(' expressions? ')')? ')' alias? # tableFunction
    | lateral='LATERAL'? '(' query ')' alias?                 # derivedTable
    | '(' joinedTable ')'                                     # nestedJoin
    | '{' escape=WORD joinedTable '}'                         # nestedJoin
    ;

alias : ('AS' | {!Keywords.startJoin(_input)}?) name names? ;

fileColumns : '(' fileColumn (',' fileColumn)* ')' ;

fileColumn : name dataType? ;

// Expressions

expressions : expression (',' expression)* ;

expression : conjunction ('OR' conjunction)* ;

conjunction : predicate ('AND' predicate)* ;

predicate : nots+='NOT'* value test* ;

test
    : comparator quantifier=('ANY' | 'SOME' | 'ALL') '(' (query | expressions) ')' # quantified
    | comparator value                                              # comparison
    | not='NOT'? 'BETWEEN' value 'AND' value                        # between
    | not='NOT'? 'IN' '(' (query | expressions) ')'                 # in
    | not='NOT'? word=('LIKE' | 'ILIKE') value
      ('ESCAPE' value | '{' 'ESCAPE' value '}')?                    # like
    | 'NOT'? 'SIMILAR' 'TO' refused["SIMILAR TO"]                   # refusedTest
    | operator=('~' | '!~' | '~*' | '!~*') value                    # matches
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
      | 'USER' | 'CURRENT_USER' | 'CURRENT_SCHEMA')
      ('(' (INTEGER refused["a precision for the clock"])? ')')?    # sessionValue
    | 'ROWNUM'                                                      # rownum
    | 'CASE' subject=expression? ('WHEN' parts+=expression 'THEN' parts+=expression)+
      ('ELSE' otherwise=expression)? 'END'                          # case
    | 'CAST' '(' expression 'AS' dataType ')'                       # cast
    | 'EXTRACT' '(' name 'FROM' expression ')'                      # extract
    | 'POSITION' '(' value 'IN' value ')'                           # keywordCall
    | 'SUBSTRING' '(' value 'FROM' value ('FOR' value)? ')'         # keywordCall
    | 'TRIM' '(' (side=('LEADING' | 'TRAILING' | 'BOTH') characters=value? | characters=value)?
      'FROM' trimmed=value ')'                                         # trim
    | 'EXISTS' '(' query ')'                                        # exists
    | 'OVERLAY' '(' value 'PLACING' value 'FROM' value ('FOR' value)? ')' # keywordCall
    | 'NEXT' 'VALUE' 'FOR' objectName                               # nextValue
    | (owner=name '.')? functionName
      '(' (star='*' | (distinct='DISTINCT' | 'ALL')? expressions nulls? orderBy?)? ')'
      withinGroup? keep? ('FILTER' '(' 'WHERE' expression ')')? nulls? over? # call
    | owner=name '.' last=name '(' (expression ',')* namedArgument (',' argument)* ')' # namedCall
    | name ('.' name)* outerMark='(+)'?                             # reference
    | '(' query ')'                                                 # subquery
    | '(' expressions ')'                                           # parenthesized
    | '{' escape=WORD value '}'                                     # escaped
    | 'PRIOR' name refused["CONNECT BY PRIOR"]                      # refusedValue
    | 'TIME' STRING refused["the type TIME"]                        # refusedValue
    | 'TRY_CAST' '(' refused["TRY_CAST"]                            # refusedValue
    | 'DEFAULT'                                                     # defaultValue
    | value '::' dataType                                           # postfixCast
    | value 'AT' 'TIME' 'ZONE' refused["AT TIME ZONE"]              # refusedValue
    | sign=('+' | '-') value                                        # signed
    | value operator=('*' | '/' | '%') value                        # binary
    | value operator=('+' | '-') value                              # binary
    | value operator='||' value                                     # binary
    ;

functionName : name | 'LEFT' | 'RIGHT' ;

argument : namedArgument | expression ;

namedArgument : name '=>' expression ;

withinGroup : 'WITHIN' 'GROUP' '(' orderBy ')' ;

keep : 'KEEP' '(' 'DENSE_RANK' ('FIRST' | last='LAST') orderBy ')' ;

nulls : (ignore='IGNORE' | 'RESPECT') 'NULLS' ;

over : 'OVER' (name | window) ;

unit
    : word=('YEAR' | 'YEARS' | 'QUARTER' | 'QUARTERS' | 'MONTH' | 'MONTHS' | 'WEEK' | 'WEEKS' | 'DAY'
      | 'DAYS' | 'HOUR' | 'HOURS' | 'MINUTE' | 'MINUTES' | 'SECOND' | 'SECONDS')
      ('(' INTEGER (',' INTEGER)? ')')?
    ;
