-- Brackets show the blanks.
CREATE TABLE t (at TIMESTAMP, n DECIMAL(10,3));
INSERT INTO t VALUES (TIMESTAMP '2010-01-03 00:05:09.012', 1234.565);

SELECT TO_CHAR(at, '[MONTH][Month][mon][DAY][Dy][RM]'), TO_CHAR(at, 'FMDay, Month DDth FMDD') FROM t;
--| [JANUARY  ][January  ][jan][SUNDAY   ][Sun][I   ] | Sunday, January 3RD 03

SELECT TO_CHAR(at, 'CC YYY Q WW W IYYY-IW D DDD J'), TO_CHAR(at, 'HH12:MI:SSXFF2 am SSSSS'), TO_CHAR(at + 8, 'ddth "of" P.M.') FROM t;
--| 21 010 1 01 1 2009-53 1 003 2455200 | 12:05:09.01 am 00309 | 11th of A.M.

SELECT TO_DATE('31-JUL-07', 'DD-MON-RR'), TO_DATE('july 4, 1976', 'Mon DD YYYY'), TO_DATE('04JUL-1976', 'DD-MON-YYYY'), TO_DATE('2024 366', 'YYYY DDD');
--| 2007-07-31 | 1976-07-04 | 1976-07-04 | 2024-12-31

SELECT TO_TIMESTAMP('12:30 AM', 'HH:MI PM'), TO_TIMESTAMP('12:30 pm', 'HH:MI AM'), TO_DATE('1-JAN-1998', 'FXFMDD-MON-YYYY');
--| 1970-01-01 00:30:00 | 1970-01-01 12:30:00 | 1998-01-01

SELECT TO_DATE('1-JAN-1998', 'FXDD-MON-YYYY');
--> error 22007: does not match
SELECT TO_DATE('15/JAN/1998', 'FXDD-MON-YYYY');
--> error 22007: does not match
SELECT TO_DATE('2023 366', 'YYYY DDD');
--> error 22008: no such day
SELECT TO_DATE('Mon 2010-01-03', 'Dy YYYY-MM-DD');
--> error 22007: day of the week
SELECT TO_DATE('13:00', 'HH:MI');
--> error 22008: HH24
SELECT TO_DATE('2010 1', 'YYYY Q');
--> error 22007: written but not read
SELECT TO_CHAR(at, 'Month', 'NLS_DATE_LANGUAGE = German') FROM t;
--> error 0A000: English

SELECT '[' || TO_CHAR(n, '9,999.99') || TO_CHAR(-n, '$999G999D9') || TO_CHAR(n, '000,000') || ']', TO_CHAR(n, '999'), TO_CHAR(n, 'FML9999.00009') FROM t;
--| [ 1,234.57  -$1,234.6 001,235] | #### | $1234.5650

SELECT '[' || TO_CHAR(0, '99.99') || TO_CHAR(0, '90.99') || TO_CHAR(0, '999') || TO_CHAR(-0.2, '99.99') || ']', TO_CHAR(0, 'FM9.9'), TO_CHAR(1.5, 'FM9.99');
--| [   .00  0.00   0  -.20] | 0. | 1.5

SELECT '[' || TO_CHAR(-5, '99MI') || TO_CHAR(5, '99MI') || TO_CHAR(-5, '99PR') || TO_CHAR(5, '99PR') || TO_CHAR(5, 'S99') || TO_CHAR(5, '99S') || ']';
--| [ 5- 5  <5>  5  +5 5+]

SELECT '[' || TO_CHAR(n, '9.9EEEE') || TO_CHAR(-9.99e122, '9.9EEEE') || TO_CHAR(255, '0XXX') || ']', TO_CHAR(255, 'FMxx'), TO_CHAR(256, 'XX') FROM t;
--| [ 1.2E+03-1.0E+123 00FF] | ff | ###

SELECT TO_NUMBER(' 12.50 '), TO_NUMBER('-$1,234.5', 'L9G999D99'), TO_NUMBER('12-', '999MI'), TO_NUMBER('fF', 'XX'), TO_NUMBER('1.5E+03', '9.9EEEE');
--| 12.5 | -1234.5 | -12 | 255 | 1500

-- A decimal comma is not taken for a separator of thousands.
SELECT TO_NUMBER('1,5', '9,999');
--> error 22018: '1,5' & '9,999'
SELECT TO_CHAR(n, 'YYYY') FROM t;
--> error 22023: number mask
