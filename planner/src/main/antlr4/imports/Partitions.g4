// The clauses that define partitions, and those that name one.
grammar Partitions;

partitioning
    : 'PARTITION' 'BY' partitionKey ('INTERVAL' '(' expression ')' | automatic='AUTOMATIC')?
      ('STORE' 'IN' names)?
      ( subpartitioning? ('PARTITIONS' INTEGER | '(' partition (',' partition)* ')')?
      | 'PARTITIONS' INTEGER subpartitioning)
    | 'PARTITION' 'BY' method=('REFERENCE' | 'SYSTEM') refused[Tokens.word($method) + " partitioning"]
    ;

partitionKey : method=('RANGE' | 'LIST' | 'HASH') names ;

subpartitioning
    : 'SUBPARTITION' 'BY' partitionKey
      ('SUBPARTITIONS' INTEGER ('STORE' 'IN' names)?)?
      ('SUBPARTITION' 'TEMPLATE' subpartitions)?
    ;

partition : 'PARTITION' name? partitionBound? physical* ('SUBPARTITIONS' INTEGER physical* | subpartitions)? ;

subpartitions : '(' subpartition (',' subpartition)* ')' ;

subpartition : 'SUBPARTITION' name? partitionBound? physical* ;

partitionBound
    : 'VALUES' less='LESS' 'THAN' ('(' rangeLimit (',' rangeLimit)* ')' | 'MAXVALUE')
    | 'VALUES' '(' ('DEFAULT' | listedKey (',' listedKey)*) ')'
    ;

rangeLimit : 'MAXVALUE' | expression ;

listedKey : '(' expression (',' expression)+ ')' | expression ;

// After a table in a query or a change of rows.
partitionName : ('PARTITION' | sub='SUBPARTITION') ('(' name ')' | partitionFor) ;

// In ALTER TABLE.
partitionRef : ('PARTITION' | sub='SUBPARTITION') (name | partitionFor) ;

partitionFor : 'FOR' '(' expression (',' expression)* ')' ;
