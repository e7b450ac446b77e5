// The clause that says in what order a table's rows are written.
grammar Clustering;

clustering : 'CLUSTERING' clusteringJoins? clusteringOrder clusteringOption* ;

clusteringJoins : objectName clusteringJoin+ ;

clusteringJoin : 'INNER'? 'JOIN' objectName 'ON' equijoins ;

equijoins : equijoin ('AND' equijoin)* ;

equijoin : clusteringColumn '=' clusteringColumn | '(' equijoins ')' ;

clusteringOrder
    : 'BY' ('LINEAR' | interleaved='INTERLEAVED')? 'ORDER' '(' clusteringGroup (',' clusteringGroup)* ')'
    ;

clusteringGroup : clusteringColumn | '(' clusteringColumn (',' clusteringColumn)* ')' ;

clusteringColumn : (objectName '.')? name ;

clusteringOption
    : (on='YES' | 'NO') 'ON' (what='LOAD' | 'DATA' what='MOVEMENT')
    | (on='WITH' | 'WITHOUT') 'MATERIALIZED' what='ZONEMAP' ('(' objectName ')')?
    ;
