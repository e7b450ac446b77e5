-- A difference of timestamps is a number of days, and an interval too.

CREATE TABLE fellings (id INTEGER, began TIMESTAMP, ended TIMESTAMP);
INSERT INTO fellings VALUES (1, TIMESTAMP '2030-11-04 07:00:00', TIMESTAMP '2030-11-04 15:00:00'),
  (2, TIMESTAMP '2030-11-05 07:00:00', TIMESTAMP '2030-11-05 15:00:00'),
  (3, TIMESTAMP '2030-11-06 07:00:00', TIMESTAMP '2030-11-06 07:20:00');
CREATE VIEW spells AS SELECT id, ended - began AS spell FROM fellings;

SELECT ended - began, (ended - began) * 24, 60 * (24 * (ended - began)), (ended - began) * 24e0 FROM fellings WHERE id = 1;
--| 0.3333333333333333 | 8 | 480 | 8.0
SELECT spell * 1440, -spell * 1440, COALESCE(spell, 0) * 1440, (spell + spell) * 1440 FROM spells WHERE id = 3;
--| 20 | -20 | 20 | 40
SELECT SUM(spell) * 1440, MAX(spell) * 24, MEDIAN(spell) * 24, AVG(spell) * 86400 FROM spells;
--| 980 | 8 | 8 | 19600
SELECT SUM(ended - began) * 24 FROM fellings, generate_series(1, 300000) WHERE id = 1;
--| 2400000
SELECT TRUNC((spell - TRUNC(spell)) * 24), (spell - 1 / 24) * 24, (spell + 0.5) * 24, LEAST(spell, 0.5) * 24 FROM spells WHERE id = 1;
--| 8 | 7 | 20 | 8
SELECT COUNT(*) FROM spells WHERE spell >= 8 / 24;
--| 2

SELECT id, EXTRACT(MINUTE FROM spell), spell / INTERVAL '10' MINUTE, spell + INTERVAL '1' SECOND FROM spells
WHERE spell BETWEEN INTERVAL '20' MINUTE AND INTERVAL '1' HOUR;
--| 3 | 20 | 2 | 1201 seconds
SELECT SUM(spell) > INTERVAL '16' HOUR, MAX(spell) = INTERVAL '8' HOUR, MAX(spell) < INTERVAL '1' DAY FROM spells;
--| true | true | true
SELECT NUMTODSINTERVAL(spell / 2, 'DAY') = INTERVAL '4' HOUR FROM spells WHERE id = 1;
--| true
SELECT id FROM spells WHERE id > INTERVAL '1' DAY;
--> error 42804: do not mix

-- Digits past the microsecond are cut, so that a day's end stays in its day.
SELECT TIMESTAMP '9999-12-31 23:59:59.999999999', TO_TIMESTAMP('2030-01-31 23:59:59.9999999', 'YYYY-MM-DD HH24:MI:SS.FF'),
  INTERVAL '0.9999999' SECOND;
--| 9999-12-31 23:59:59.999999 | 2030-01-31 23:59:59.999999 | 0.999999 seconds

-- A declared precision rounds.
CREATE TABLE ticks (coarse TIMESTAMP(0), fine TIMESTAMP(3));
INSERT INTO ticks VALUES ('1969-01-01 10:00:00.5', TIMESTAMP '2030-01-01 10:00:00.12349');
--> restart
UPDATE ticks SET coarse = coarse + INTERVAL '0.4' SECOND;
SELECT coarse, fine, CAST(fine AS TIMESTAMP(1)), INTERVAL '1.26' SECOND(2,1), INTERVAL '1:01.5' MINUTE TO SECOND(0) FROM ticks;
--| 1969-01-01 10:00:01 | 2030-01-01 10:00:00.123 | 2030-01-01 10:00:00.1 | 1.3 seconds | 62 seconds
SELECT COUNT(*) FROM ticks WHERE coarse = '1969-01-01 10:00:01.2' OR fine IN (TIMESTAMP '2030-01-01 10:00:00.1231');
--| 0
SELECT data_scale FROM user_tab_columns WHERE table_name = 'TICKS' ORDER BY column_id;
--| 0
--| 3
ALTER TABLE ticks MODIFY coarse TIMESTAMP;
ALTER TABLE ticks MODIFY fine TIMESTAMP(2);
--> error 42P16: TIMESTAMP(3) to TIMESTAMP(2)
