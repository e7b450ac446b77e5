// The clauses of ALTER TABLE that reshape partitions, or move their rows.
grammar Maintenance;

maintenance
    : 'EXCHANGE' partitionRef 'WITH' 'TABLE' objectName
      ((including='INCLUDING' | 'EXCLUDING') 'INDEXES')?
      (('WITH' | 'WITHOUT') 'VALIDATION')?                                         # exchange
    | 'SPLIT' partitionRef ('AT' '(' expression (',' expression)* ')' | partitionBound)
      ('INTO' '(' piece ',' piece ')')?                                            # splitInTwo
    | 'SPLIT' partitionRef 'INTO' '(' (boundedPiece ',')+ piece ')'                # splitInMany
    | 'MERGE' ('PARTITIONS' | sub='SUBPARTITIONS')
      chosen (through='TO' chosen | (',' chosen)+) ('INTO' piece)?                 # mergePartitions
    | ('COALESCE' 'PARTITION' | 'MODIFY' 'PARTITION' chosen 'COALESCE' 'SUBPARTITION') # coalescePartition
    | 'MODIFY' partitionRef (adding='ADD' | 'DROP') partitionBound                 # changeValues
    | 'TRUNCATE' ('PARTITION' | 'PARTITIONS' | sub=('SUBPARTITION' | 'SUBPARTITIONS'))
      chosen (',' chosen)* (('DROP' 'ALL'? | 'REUSE') 'STORAGE')?                  # truncatePartitions
    | 'RENAME' partitionRef 'TO' name                                              # renamePartition
    | 'MOVE' partitionRef? (physical | 'ONLINE')*
      ('ORDER' 'BY' moveKey (',' moveKey)*)?                                       # moveRows
    ;

chosen : name | partitionFor ;

piece : ('PARTITION' | 'SUBPARTITION') name? physical* ;

boundedPiece : ('PARTITION' | 'SUBPARTITION') name? partitionBound physical* ;

moveKey : name ('ASC' | descending='DESC')? ('NULLS' (first='FIRST' | last='LAST'))? ;

// The keywords here that are names too, beyond those of the other lists.
maintenanceWord : 'AT' | 'REBUILD' ;
