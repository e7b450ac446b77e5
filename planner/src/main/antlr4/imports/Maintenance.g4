// The clauses of ALTER TABLE that reshape partitions, or move their rows.
grammar Maintenance;

maintenance
    : 'EXCHANGE' partitionRef 'WITH' 'TABLE' objectName
      ((including='INCLUDING' | 'EXCLUDING') 'INDEXES')?
      (('WITH' | 'WITHOUT') 'VALIDATION')?                                         # exchange
    | 'SPLIT' partitionRef ('AT' '(' expression (',' expression)* ')' | partitionBound)
      ('INTO' '(' newPartition ',' newPartition ')')?                                            # splitInTwo
    | 'SPLIT' partitionRef 'INTO' '(' (boundedPartition ',')+ newPartition ')'                # splitInMany
    | 'MERGE' ('PARTITIONS' | sub='SUBPARTITIONS')
      partitionChoice (through='TO' partitionChoice | (',' partitionChoice)+) ('INTO' newPartition)?                 # mergePartitions
    | ('COALESCE' 'PARTITION' | 'MODIFY' 'PARTITION' partitionChoice 'COALESCE' 'SUBPARTITION') # coalescePartition
    | 'MODIFY' partitionRef (adding='ADD' | 'DROP') partitionBound                 # changeValues
    | 'TRUNCATE' ('PARTITION' | 'PARTITIONS' | sub=('SUBPARTITION' | 'SUBPARTITIONS'))
      partitionChoice (',' partitionChoice)* (('DROP' 'ALL'? | 'REUSE') 'STORAGE')?                  # truncatePartitions
    | 'RENAME' partitionRef 'TO' name                                              # renamePartition
    | 'MOVE' partitionRef? (physical | 'ONLINE' | 'UPDATE' 'GLOBAL'? 'INDEXES')*
      ( 'ORDER' 'BY' moveKey (',' moveKey)*
      | (allow='ALLOW' | disallow='DISALLOW') 'CLUSTERING')?                       # moveRows
    ;

partitionChoice : name | partitionFor ;

newPartition : ('PARTITION' | 'SUBPARTITION') name? physical* ;

boundedPartition : ('PARTITION' | 'SUBPARTITION') name? partitionBound physical* ;

moveKey : name ('ASC' | descending='DESC')? ('NULLS' (first='FIRST' | last='LAST'))? ;
