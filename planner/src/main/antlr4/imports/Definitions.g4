// The statements that define tables, indexes, views, sequences and schemas.
grammar Definitions;

definition
    : 'CREATE' orReplace? 'TABLE' ifNotExists? objectName
      ('(' tableElement (',' tableElement)* ')' | '('? 'LIKE' refused["CREATE TABLE LIKE"])? physical*
      ('FOR' 'EXCHANGE' 'WITH' 'TABLE' model physical*)?
      (clustering physical* (partitioning physical*)? | partitioning physical* (clustering physical*)?)?
      ('AS' query ('WITH' ('DATA' | 'NO' refused["WITH NO DATA"]))?)?              # createTable
    | 'ALTER' 'TABLE' ifExists? objectName alteration (','? alteration)*           # alterTable
    | 'RENAME' old=objectName 'TO' renamed=objectName                              # renameObject
    | 'TRUNCATE' 'TABLE'? ifExists? objectName (('DROP' 'ALL'? | 'REUSE') 'STORAGE')?
      (cascading='CASCADE' 'CONSTRAINTS' | 'CASCADE' refused["TRUNCATE ... CASCADE"])? # truncateTable
    | 'DROP' 'TABLE' ifExists? objectName cascade? 'PURGE'?                        # drop
    | 'CREATE' (unique='UNIQUE' | 'BITMAP')? 'INDEX' ifNotExists? index=objectName
      'ON' target=objectName '(' indexColumn (',' indexColumn)* ')' indexOption*   # createIndex
    | 'ALTER' 'INDEX' objectName 'REBUILD' partitionRef? (physical | 'ONLINE')*    # rebuildIndex
    | 'ALTER' 'INDEX' objectName ~'REBUILD' refused["this form of ALTER INDEX"]    # rebuildIndex
    | 'DROP' 'INDEX' ifExists? objectName 'ONLINE'? 'PURGE'?                       # drop
    | 'CREATE' orReplace? ('NO' 'FORCE' | 'NOFORCE' | force='FORCE')?
      ('EDITIONABLE' | 'NONEDITIONABLE')? 'VIEW' ifNotExists? objectName names?
      ('DEFAULT' 'COLLATION' collation)? ('BEQUEATH' name)?
      'AS' query ('WITH' ('READ' 'ONLY' | 'CHECK' 'OPTION'))?                      # createView
    | 'DROP' 'VIEW' ifExists? objectName cascade?                                  # drop
    | 'CREATE' 'SEQUENCE' ifNotExists? objectName sequenceOption*                  # createSequence
    | 'DROP' 'SEQUENCE' ifExists? objectName                                       # drop
    | 'CREATE' 'SCHEMA' ifNotExists? 'AUTHORIZATION'? name                         # createSchema
    | 'DROP' 'SCHEMA' ifExists? name cascade?                                      # drop
    | 'COMMENT' 'ON' (('TABLE' | 'MATERIALIZED'? 'VIEW') objectName | 'COLUMN' objectName '.' name)
      'IS' (STRING | 'NULL')                                                       # commentOn
    ;

model : objectName ;

orReplace : 'OR' 'REPLACE' ;

ifExists : 'IF' 'EXISTS' ;

ifNotExists : 'IF' 'NOT' 'EXISTS' ;

cascade : cascading='CASCADE' 'CONSTRAINTS'? | 'RESTRICT' ;

alteration
    : 'SET' 'INTERVAL' '(' expression? ')'                                         # setInterval
    | 'MODIFY' 'PARTITION' (name | partitionFor)
      'ADD' subpartition (',' subpartition)*                                       # addSubpartitions
    | maintenance 'ONLINE'?                                                        # maintain
    | 'MODIFY' what=('PARTITION' | 'SUBPARTITION')
      refused["this form of MODIFY " + Tokens.word($what)]                         # refusedAlteration
    | 'SET' refused["ALTER TABLE SET"]                                             # refusedAlteration
    | 'RENAME' 'CONSTRAINT' refused["RENAME CONSTRAINT"]                           # refusedAlteration
    | 'ADD' clustering                                                             # addClustering
    | 'MODIFY' 'CLUSTERING'
      (clusteringJoins? clusteringOrder clusteringOption* | clusteringOption+)     # modifyClustering
    | 'DROP' 'CLUSTERING'                                                          # dropClustering
    | 'ADD' partition (',' partition)*                                             # addPartitions
    | 'DROP' ('PARTITION' | 'PARTITIONS' | sub=('SUBPARTITION' | 'SUBPARTITIONS'))
      (partitionFor (',' partitionFor)* | name (',' name)*)                        # dropPartitions
    | 'ADD' 'COLUMN'? ifNotExists?
      (tableElement | '(' tableElement (',' tableElement)* ')')                    # addElements
    | 'DROP' constraintName cascade? (('KEEP' | 'DROP') 'INDEX')?                  # dropConstraint
    | 'DROP' 'COLUMN'? ifExists? (name | names) cascade?                           # dropColumns
    | 'RENAME' 'TO' objectName                                                     # renameTable
    | 'RENAME' 'COLUMN'? old=name 'TO' renamed=name                                # renameColumn
    | ('ENABLE' | disable='DISABLE') ('VALIDATE' | 'NOVALIDATE')? constraintName
      usingIndex? cascade?                                                         # switchConstraint
    | ('MODIFY' | 'ALTER') constraintName constraintState+ cascade?                # modifyConstraint
    | 'MODIFY' 'COLUMN'? (column | '(' column (',' column)* ')')                   # modifyColumns
    | 'ALTER' 'COLUMN'? name
      ( ('SET' 'DATA')? 'TYPE' dataType | (set='SET' | 'DROP') 'NOT' notNull='NULL'
      | 'SET' 'DEFAULT' expression | 'DROP' noDefault='DEFAULT')                   # alterColumn
    | (('UPDATE' | 'INVALIDATE') 'GLOBAL'? 'INDEXES' 'ONLINE'? | physical)         # noAlteration
    ;

// Columns and constraints

tableElement : constraint | column ;

column : name dataType? columnProperty* ;

columnProperty
    : nullability | constraint | identity | 'COLLATE' collation
    | 'DEFAULT' ('ON' refused["DEFAULT ON NULL"] | expression)
    | ('GENERATED' 'ALWAYS')? 'AS' '(' refused["a virtual column"]
    ;

nullability : ('CONSTRAINT' name)? not='NOT'? 'NULL' constraintState* ;

collation : name {TypeNames.requireCodePointOrder($name.ctx);} ;

identity
    : 'GENERATED' ('ALWAYS' | by='BY' 'DEFAULT' ('ON' onNull='NULL')?)? 'AS' 'IDENTITY'
      ('(' sequenceOption (','? sequenceOption)* ')' | sequenceOption*)
    ;

sequenceOption
    : (word='START' 'WITH'? | word='INCREMENT' 'BY'? | word=('MINVALUE' | 'MAXVALUE' | 'CACHE'))
      minus='-'? INTEGER
    | word=('CYCLE' | 'NOCACHE')
    | 'NO' ('MINVALUE' | 'MAXVALUE' | 'CYCLE') | 'NOMINVALUE' | 'NOMAXVALUE' | 'NOCYCLE'
    | 'ORDER' | 'NOORDER' | 'KEEP' | 'NOKEEP' | 'NOSCALE' | 'NOPARTITION' | 'GLOBAL'
    ;

// Beside a column, a constraint lists no columns of its own.
constraint
    : ('CONSTRAINT' name)?
      ( (primary='PRIMARY' 'KEY' | 'UNIQUE') own=names?
      | 'CHECK' '(' expression ')'
      | ('FOREIGN' 'KEY' own=names)? 'REFERENCES' objectName referenced=names? referentialAction*)
      constraintState*
    ;

referentialAction
    : 'ON' 'DELETE' (cascading='CASCADE' | 'SET' setNull='NULL')
    | 'ON' ('DELETE' | 'UPDATE') ('NO' 'ACTION' | 'RESTRICT')
    | 'ON' 'DELETE' 'SET' 'DEFAULT' refused["ON DELETE SET DEFAULT"]
    | 'ON' 'UPDATE' ('CASCADE' | 'SET') refused["an ON UPDATE action"]
    ;

constraintState
    : on=('ENABLE' | 'ENFORCED') | off='DISABLE' | 'NOT' off='ENFORCED'
    | 'RELY' | 'NORELY' | 'VALIDATE' | 'NOVALIDATE' | usingIndex
    | 'NOT'? 'DEFERRABLE' | 'INITIALLY' ('IMMEDIATE' | 'DEFERRED' refused["a deferred constraint"])
    ;

// The options come first, so that in USING INDEX DISABLE the last word is not an index's name.
usingIndex
    : 'USING' 'INDEX' indexOption*
    | 'USING' 'INDEX' (objectName | '(' definition ')')
    ;

constraintName : 'CONSTRAINT' ifExists? name | 'PRIMARY' 'KEY' | 'UNIQUE' names ;

// Indexes

indexColumn
    : name ('ASC' | 'DESC')?
    | name '(' refused["an index on an expression"]
    | name '.' refused["a bitmap join index"]
    ;

indexOption
    : 'LOCAL' ('(' 'PARTITION' name? physical* (',' 'PARTITION' name? physical*)* ')')?
    | physical | 'ONLINE' | 'GLOBAL' refused["a GLOBAL index"]
    ;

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
    | 'DEFAULT' 'COLLATION' collation
    | 'COMPUTE' 'STATISTICS' | 'ORGANIZATION' 'HEAP' | 'NO'? 'INMEMORY'
    | 'LOGGING' | 'NOLOGGING' | 'NOPARALLEL' | 'NOCOMPRESS' | 'CACHE' | 'NOCACHE'
    | 'MONITORING' | 'NOMONITORING'
    ;
