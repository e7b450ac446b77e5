// The statements that read or change rows.
grammar Changes;

rowSource
    : query
    | (insert | update | delete | merge)
      (word=('RETURNING' | 'RETURN') refused[Tokens.word($word)] | 'LOG' 'ERRORS' refused["LOG ERRORS"])?
    | with word=('INSERT' | 'UPDATE' | 'DELETE' | 'MERGE') refused["WITH before " + Tokens.word($word)]
    ;

insert
    : 'INSERT' 'INTO' objectName partitionName? (names? query | 'DEFAULT' 'VALUES')
      ('ON' refused["ON CONFLICT"])?
    | 'INSERT' ('ALL' | 'FIRST') refused["INSERT into several tables"]
    ;

update
    : 'UPDATE' changedTable assignments ('FROM' joinedTable (',' joinedTable)*)?
      ('WHERE' where=expression)?
    ;

delete
    : 'DELETE' 'FROM'? changedTable ('USING' joinedTable (',' joinedTable)*)?
      ('WHERE' where=expression)?
    ;

merge : 'MERGE' 'INTO' changedTable 'USING' joinedTable 'ON' on=expression mergeClause+ ;

mergeClause
    : 'WHEN' 'MATCHED' ('AND' when=expression)? 'THEN'
      ( 'UPDATE' assignments ('WHERE' where=expression)? ('DELETE' 'WHERE' deleteWhere=expression)?
      | 'DELETE')
    | 'WHEN' not='NOT' 'MATCHED' ('BY' 'TARGET')? ('AND' when=expression)? 'THEN'
      'INSERT' (changedColumns? 'VALUES' '(' expressions ')' | 'DEFAULT' 'VALUES')
      ('WHERE' where=expression)?
    | 'WHEN' 'NOT' 'MATCHED' 'BY' 'SOURCE' refused["WHEN NOT MATCHED BY SOURCE"]
    ;

changedTable
    : objectName partitionName? ('AS'? name)?
    | '(' refused["changing the rows of a subquery"]
    ;

assignments : 'SET' assignment (',' assignment)* ;

assignment
    : changedColumn '=' expression
    | changedColumns '=' '(' (query | expressions) ')'
    ;

changedColumns : '(' changedColumn (',' changedColumn)* ')' ;

changedColumn : (qualifier=name '.')? last=name ;
