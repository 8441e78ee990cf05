-- The dataset of kinds.json: "codes" has its enumerations as numbers, and "kinds" is what SQL sees.
CREATE TABLE codes AS SELECT
  CAST(1774735200 + i * 7 AS BIGINT) AS t,
  CAST(i AS INTEGER) AS id,
  CAST(CASE WHEN i < 100 THEN 6 ELSE pick(i, 1, [6, 6, 6, 17, 17, 1, 58, 0, 47, 253, 255, NULL]) END AS SMALLINT) AS proto,
  CAST(pick(i, 2, [0, 0, 1, 70000]) AS BIGINT) AS verdict,
  CAST(CASE WHEN i < 300 THEN pick(i, 3, ['-3', '0', '8']) ELSE pick(i, 3, ['-170141183460469231731687303715884105728',
    '170141183460469231731687303715884105727', '-18446744073709551617', '18446744073709551616', '-1', NULL]) END AS HUGEINT) AS huge,
  CAST(pick(i, 4, ['-9.999', '0.001', '0', '9.999']) AS DECIMAL(4,3)) AS rate,
  CAST(pick(i, 5, ['-9999999.99', '0.1', '19.99', '20', '9999999.99', NULL]) AS DECIMAL(9,2)) AS price,
  CAST(CASE WHEN i < 300 THEN pick(i, 6, ['1.5', '-0.0000000001']) ELSE pick(i, 6, ['1.5',
    '99999999999999999999999.9999999999', '-12345678901234567890.5']) END AS DECIMAL(38,10)) AS total,
  CAST((1774735200 + i * 7) * 1000 + pick(i, 7, [0, 250, 65535]) AS BIGINT) AS seen,
  'captures/' || i % 7 || '.pcap' AS capture,
  CAST(pick(i, 8, ['[]', '[0]', '[443, 80, 443]', '[65535, 1, 2, 3]', NULL]) AS INTEGER[]) AS ports,
  pick(i, 9, [[], ['vip'], ['', 'a rather long tag', 'vip2'], ['ü', 'vip']]) AS tags,
  pick(i, 10, [[], ['10.0.0.1', '2001:db8::1'], ['192.168.0.1']]) AS hops,
  pick(i, 11, [[], [6], [47, 17], [253]]) AS layers,
  CAST(pick(i, 12, ['[0.1, nan]', '[-0.0]', '[0]', '[]']) AS FLOAT[]) AS weights,
  CAST(pick(i, 13, ['0', '255', '256', '170141183460469231731687303715884105728', '340282366920938463463374607431768211454',
    '340282366920938463463374607431768211455', NULL]) AS BIGNUM) AS digest,
  CAST(pick(i, 14, ['-57896044618658097711785492504343953926634992332820282019728792003956564819968', '-256', '-1', '0', '7',
    '57896044618658097711785492504343953926634992332820282019728792003956564819967']) AS BIGNUM) AS balance,
  pick(i, 15, ['e4', 'Nf3', 'exd8=Q#', 'O-O-O+', 'Qh4xe1', 'a3', NULL]) AS move,
  pick(i, 16, ['rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',
    'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1', '7k/8/8/8/5q2/8/8/K7 b - - 99 65535', NULL]) AS board
FROM range(900) t(i);

CREATE MACRO protocol(code) AS CASE WHEN code IS NULL THEN NULL WHEN code = 1 THEN 'icmp' WHEN code = 6 THEN 'tcp'
  WHEN code = 17 THEN 'udp' WHEN code = 58 THEN 'ICMPv6' ELSE 'other' END;

CREATE TABLE kinds AS SELECT * REPLACE (
  protocol(proto) AS proto,
  [protocol(layer) FOR layer IN layers] AS layers,
  CASE verdict WHEN 0 THEN 'pass' WHEN 1 THEN 'drop' ELSE 'défer' END AS verdict)
FROM codes;

-- The chess functions, worked out on the text.
CREATE MACRO squares(fen) AS list_reduce(['1', '2', '3', '4', '5', '6', '7', '8'],
  lambda text, n: replace(text, n, repeat('.', n::INTEGER)), replace(split_part(fen, ' ', 1), '/', ''));
CREATE MACRO fen_piece(fen, square) AS replace(squares(fen)[8 * (8 - square[2]::INTEGER) + ascii(square) - 96], '.', '');
CREATE MACRO fen_occupied(fen, square) AS fen_piece(fen, square) <> '';
CREATE MACRO fen_piece_count(fen) AS length(replace(squares(fen), '.', ''))::INTEGER;
CREATE MACRO fen_turn(fen) AS split_part(fen, ' ', 2);
CREATE MACRO fen_castling(fen) AS split_part(fen, ' ', 3);
CREATE MACRO fen_en_passant(fen) AS split_part(fen, ' ', 4);
CREATE MACRO fen_halfmove(fen) AS split_part(fen, ' ', 5)::INTEGER;
CREATE MACRO fen_fullmove(fen) AS split_part(fen, ' ', 6)::INTEGER;
