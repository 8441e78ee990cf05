"""Sends each session of a capture again. A statement must give the rows listed here, or none."""
import ast
import re
import sys

import psycopg
from psycopg.pq import ExecStatus

CAPTURED_ID = 16384
FIRST = "2026-01-01 00:00:00+00|10.0.0.1|10.0.0.2|443|100"
BOTH = FIRST + ";2026-01-01 00:00:01+00|192.168.0.1|10.0.0.2|80|"
COLUMNS = [("ts", "timestamp with time zone", 1184, "timestamptz"), ("src_ip", "inet", 869, "inet"),
           ("dst_ip", "inet", 869, "inet"), ("dst_port", "integer", 23, "int4"),
           ("bytes", "bigint", 20, "int8")]


def each_column(form):
    return ";".join(
        form.format(name=name, type=type_, oid=oid, short=short, number=number,
                    required="f" if name == "bytes" else "t",
                    comment="The server's port" if name == "dst_port" else "")
        for number, (name, type_, oid, short) in enumerate(COLUMNS, 1))


# A piece of a statement, and its rows. In those ~ stands for any text in a row, and * for any at all.
ANSWERS = [
    ("pg_database d", "hd|hdstore|UTF8|C|C||libc|"),
    ('as "Type", pg_catalog.pg_get_userbyid', "public|flows|table|hdstore;public|ipflow|table|hdstore"),
    ("n.nspowner", "public|hdstore"),
    ("OPERATOR(pg_catalog.~)", "ID|public|flows"),
    ("c.relchecks", "0|r|f|f|f|f|f|f|f||0||p|d|"),
    ("a.attstorage", each_column("{name}|{type}||{required}||||~|||{comment}")),
    ("AS attcollation", each_column("{name}|{type}||{required}|||")),
    ("r.rolsuper", "ann|f|t|f|f|t|-1||{}|f|f;hdstore|f|t|f|f|f|-1||{}|f|f"),
    ("COPY", "ts,src_ip,dst_ip,dst_port,bytes;" + BOTH.replace("|", ",")),
    ("FETCH FORWARD", BOTH),
    ("LIKE 'fl%'", "flows|"),
    ("LIKE 'sr%'", "src_ip|"),
    ("flows where dst_port = any($1)", BOTH),
    ("select * from flows where", FIRST),
    ("pg_advisory_unlock_all", ""),
    ("array_agg(src_ip)", "{10.0.0.1}"),
    ("AS cur", "off|off"),
    ("set_config('jit', $1", "on"),
    ("typeinfo_tree", "~|pg_catalog|in~|b||0|||||1||-|;~|pg_catalog|in~|b||0|||||1||-|;"
     "*1041|pg_catalog|_inet|b||869|,||||0||inet|*"),
    ("version()", "PostgreSQL 16.~"),
    ("select current_schema()", "public"),
    ("show transaction", "read committed"),
    ("SHOW TRANSACTION", "read committed"),
    ("standard_conforming_strings", "on"),
    ("SELECT pg_catalog.pg_namespace.nspname", "information_schema;public"),
    ("(ARRAY[$1::VARCHAR]) AND", None),
    ("(ARRAY['v'])", None),
    ("SELECT pg_catalog.pg_class.relname FROM pg_catalog.pg_class JOIN pg_catalog.pg_namespace ON"
     " pg_catalog.pg_namespace.oid = pg_catalog.pg_class.relnamespace WHERE"
     " pg_catalog.pg_class.relname IN", "flows"),
    ("SELECT pg_catalog.pg_class.relname FROM", "flows;ipflow"),
    ("AS identity_options", each_column("{name}|{type}||{required}|flows|{comment}|||")),
    ("pg_class.oid, pg_catalog.pg_class.relname FROM", "ID|flows"),
    ("nsp_ref", "flows||||"),
    ("pg_get_constraintdef", "flows|||"),
    ("pg_class.relname, pg_catalog.pg_description.description", "flows|Edge flows"),
    ("parent_table_names", "ID|flows|||||"),
    ("select relname, nspname, relkind", "flows|public|r;ipflow|public|r"),
    ("c.relhassubclass",
     each_column("public|flows|{name}|{oid}|{short}|{number}|~|-1|{required}|f|r|ID||0|-1|0||f")),
    (";select 1", "1"),
    ("AS TABLE_CATALOG", "information_schema|;pg_catalog|;public|"),
    ("AS TABLE_TYPE", "|public|flows|TABLE|Edge flows|||||;|public|ipflow|TABLE|IP flows|||||"),
    ("AS adsrc", each_column("public|flows|{name}|{oid}|{required}|-1|~|-1|{number}||||{comment}|0|b")),
    ("WHERE pg_type.oid = $1", "f|b|inet|869"),
    ("ANY(current_schemas(true))", "t|pg_catalog|inet"),
    ("max_index_keys", "32"),
    ("pg_get_keywords", "abort,access,*,explain,*"),
    ("SELECT t.typname,t.oid", "*;inet|869;*"),
    ("as is_array", "*;t|b|_inet|1041;*;f|b|inet|869;*"),
    (") vals ON", each_column("ID|{number}|{name}|flows|public|{required}|")),
]


def statements(session):
    """The text of each statement, with the types, formats and values that it was first bound to."""
    found = []
    for kind, body in re.findall(r"(?ms)^\[(\w+)\] ?(.*?)(?=^\[\w+\]|\Z)", session):
        if kind in ("Query", "Parse"):
            found.append({"text": body.strip(), "unbound": kind == "Parse"})
        elif body.startswith(("Parse(", "Bind(")):
            call = ast.parse(body, mode="eval").body
            waiting = [each for each in found if each["unbound"]]
            if waiting:
                waiting[-1].update({it.arg: ast.literal_eval(it.value) for it in call.keywords},
                                   unbound=call.func.id == "Parse")
    return found


def send(wire, statement, table_id):
    text = statement["text"].replace(str(CAPTURED_ID), str(table_id)).encode()
    values = statement.get("values")
    if values:
        types = statement["oids"] or [0] * len(values)
        for i, value in enumerate(values):
            if value == CAPTURED_ID.to_bytes(2, "big"):
                values[i], types[i] = table_id.to_bytes(4, "big"), 23
        wire.send_query_params(text, values, types, statement["param_formats"])
    else:
        wire.send_query(text)
    rows = []
    while result := wire.get_result():
        assert result.status != ExecStatus.FATAL_ERROR, (text, result.error_message)
        while result.status == ExecStatus.COPY_OUT and (line := wire.get_copy_data(0))[0] > 0:
            rows.append(bytes(line[1]).rstrip())
        rows += [b"|".join(result.get_value(i, j) or b"" for j in range(result.nfields))
                 for i in range(result.ntuples)]
    if b"order by" not in text.lower().rpartition(b"where")[2] and not text.startswith(b"COPY"):
        rows.sort()
    return b";".join(rows).decode().replace(str(table_id), "ID") if rows else None


used = set()
for session in re.split(r"(?m)^=====.*", open(sys.argv[1]).read()):
    with psycopg.connect(autocommit=True) as hd:
        table_id = hd.execute("SELECT 'flows'::regclass::oid").fetchone()[0]
        for statement in statements(session):
            text = " ".join(statement["text"].split())
            piece, expected = next((each for each in ANSWERS if each[0] in text), (None, None))
            used.add(piece)
            actual = send(hd.pgconn, statement, table_id)
            if expected is not None and actual is not None:
                form = re.escape(expected).replace(r"\~", "[^;]*").replace(r"\*", ".*")
                assert re.fullmatch(form, actual), (text, actual, expected)
            else:
                assert actual == expected, (text, actual, expected)
assert all(piece in used for piece, _ in ANSWERS), "The capture has changed"
print("done")
