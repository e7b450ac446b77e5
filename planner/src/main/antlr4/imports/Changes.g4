// The statements that read or change rows.
grammar Changes;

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

// The keywords here that are names too.
changeWord
    : 'DELETE' | 'INSERT' | 'MERGE' | 'RETURNING'
    ;
