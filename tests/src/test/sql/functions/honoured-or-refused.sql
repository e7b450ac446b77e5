-- What could change an answer is never passed over.

CREATE TABLE stools (plot INTEGER, planted INTEGER, tree VARCHAR(9));
INSERT INTO stools VALUES (1, 3, 'ash'), (1, 2, 'oak'), (1, 1, NULL), (2, 5, 'yew'), (2, 6, 'elm');

SELECT plot, ANY_VALUE(tree ORDER BY planted), ANY_VALUE(tree) WITHIN GROUP (ORDER BY planted DESC) FROM stools GROUP BY ROLLUP (plot) ORDER BY 1;
--| 1 | oak | ash
--| 2 | yew | elm
--| NULL | oak | elm
SELECT MIN_BY(tree, plot ORDER BY planted) FROM stools;
--> error 42000: MIN_BY takes no ORDER BY
SELECT MEDIAN(plot ORDER BY planted) FROM stools;
--> error 42804: MEDIAN

SELECT TO_CHAR(-98765.4, 'FML99G999D00', 'NLS_NUMERIC_CHARACTERS = '', '' NLS_CURRENCY = ''kr'''),
  TO_CHAR(1234.5, 'FM9,999.0', 'NLS_NUMERIC_CHARACTERS = '',.'''),
  TO_NUMBER('98.765,4', '99G999D9', 'nls_numeric_characters='',.''');
--| -kr98 765,40 | 1,234.5 | 98765.4
SELECT TO_NUMBER('1.5', '9D9', 'NLS_NUMERIC_CHARACTERS = '', ''');
--> error 22018: not a number
SELECT TO_CHAR(DATE '2030-03-01', 'YYYY', 'NLS_CALENDAR = GREGORIAN NLS_DATE_LANGUAGE = GERMAN');
--| 2030
SELECT TO_DATE('1408', 'YYYY', 'NLS_CALENDAR = Persian');
--> error 0A000: calendar & Persian
SELECT TO_CHAR(DATE '2030-03-01', 'D', 'NLS_TERRITORY = GERMANY');
--> error 0A000: NLS_TERRITORY
SELECT TO_CHAR(1, '9', 'German');
--> error 22023: NLS parameter

SELECT CAST('über' AS VARCHAR2(3 BYTE)), CAST('über' AS VARCHAR2(3 CHAR)), CAST('aü' AS VARCHAR2(2 BYTE));
--| üb | übe | a
SELECT CAST(123456789012345678901 AS FLOAT(126)), CAST(0.5 AS FLOAT(53));
--| 123456789012345678901 | 0.5

CREATE SEQUENCE tickets CACHE 50 ORDER;
SELECT cache_size FROM user_sequences;
--| 0

-- Oracle's own ways to spell a date.
SELECT TO_CHAR(DATE '2030-03-01', 'Y,YYY'), TO_DATE('1,999/3', 'Y,YYY/MM'), CAST('7-mar-49' AS DATE), NEXT_DAY(DATE '2030-03-01', 'Sundays');
--| 2,030 | 1999-03-01 | 2049-03-07 | 2030-03-03
SELECT TO_DATE('300301', 'YY-MM-DD'), TO_DATE('20300301', 'YY-MM-DD'), TO_DATE('2030/03', 'YY/MM'), TO_DATE('990301 0930', 'RR-MM-DD HH24:MI');
--| 2030-03-01 | 2030-03-01 | 2030-03-01 | 1999-03-01 09:30:00
