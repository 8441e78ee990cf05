package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSessions;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.fuzz.Pieces;
import io.hdstore.fuzz.Target;
import io.hdstore.interchange.postgres.PgType;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/**
 * All that a client sends on one connection, after a byte that says whether the server wants a
 * password. The replies are whole messages, and none reports a failure of the server.
 */
public final class PostgresTarget implements Target {
  private static final int OPEN = 0;
  private static final int GUARDED = 1;
  private static final byte[] STARTUP = sized(Startup.PROTOCOL, "user", "ann", "");
  private static final Set<String> FAILURES =
      Set.of(ErrorCode.INTERNAL_ERROR.sqlState(), ErrorCode.OUT_OF_MEMORY.sqlState());
  private static final List<String> SCRIPTS =
      List.of(
          "SELECT 'a''b', \"c\", $x$;$x$, E'\\n"
              + "' /* ; */ -- ;\n"
              + "; EXPLAIN ANALYZE SELECT 1; SHOW ALL; SHOW ipflow",
          "SET TIME ZONE 'Europe/Paris'; SET timezone = '+02'; SET statement_timeout TO '5s';"
              + " SELECT 1; RESET ALL; DISCARD ALL",
          "BEGIN ISOLATION LEVEL SERIALIZABLE; SAVEPOINT s; SET LOCAL hd_pushdown = off; ROLLBACK"
              + " TO s; RELEASE s; COMMIT AND CHAIN; DEALLOCATE ALL",
          "BEGIN; DECLARE c BINARY CURSOR WITH HOLD FOR SELECT 1; FETCH 2 FROM c; MOVE ABSOLUTE 4"
              + " IN c; FETCH ALL c; CLOSE c",
          "COPY (SELECT 1) TO STDOUT (FORMAT csv, HEADER, DELIMITER E'\\t', NULL '-', FORCE_QUOTE"
              + " (note)); COPY a.b (n) TO STDOUT BINARY");

  private final List<PostgresSettings> doors = List.of(settings(null), settings("secret"));
  private final SqlService sql;

  public PostgresTarget() {
    var timer = new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().factory());
    timer.setRemoveOnCancelPolicy(true);
    FixedEngine engine = new FixedEngine();
    sql = new SqlSessions(engine, engine, SqlSettings.defaults(null), Clock.systemUTC(), timer);
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    SCRIPTS.forEach(script -> seeds.add(seed(OPEN, STARTUP, 'Q', sized(script), 'X', sized())));
    seeds.add(
        seed(
            OPEN,
            sized(Startup.TLS_REQUEST),
            sized(
                Startup.PROTOCOL + 2,
                "user",
                "ann",
                "_pq_.x",
                "",
                "options",
                "-c timezone=UTC",
                "")));
    seeds.add(seed(OPEN, sized(Startup.CANCEL_REQUEST, 1, 2)));
    byte[] first = "n,,n=,r=nonce".getBytes(UTF_8);
    seeds.add(seed(GUARDED, STARTUP, 'p', sized("SCRAM-SHA-256", first.length, first)));
    seeds.add(bound(PgType.NUMERIC.arrayOid(), 0, "{1.5,1E-7,NULL}".getBytes(UTF_8)));
    for (PgType type : PgType.values()) {
      byte[] value =
          switch (type) {
            case NUMERIC ->
                RawClient.encode(
                    (short) 2, (short) 0, (short) 0, (short) 4, (short) 12, (short) 3456);
            case INET, CIDR -> new byte[] {2, 8, 0, 4, 10, 0, 0, 0};
            default -> "\1".repeat(Math.max(1, type.length())).getBytes(UTF_8);
          };
      seeds.add(bound(type.oid(), 1, value));
      if (type != PgType.UNKNOWN) {
        seeds.add(
            bound(
                type.arrayOid(),
                1,
                RawClient.encode(1, 1, type.oid(), 2, 1, value.length, value, -1)));
      }
    }
    return seeds;
  }

  @Override
  public boolean accepts(byte[] input) {
    if (input.length == 0) {
      return false;
    }
    PostgresSettings door = doors.get(input[0] & 1);
    var channel = new MemoryChannel(Arrays.copyOfRange(input, 1, input.length));
    new Connection(new ClientSocket(channel), new Sessions(sql, door), door).run();
    ByteBuffer replies = ByteBuffer.wrap(channel.replies.toByteArray());
    boolean accepted = true;
    for (boolean begun = false; replies.hasRemaining(); ) {
      byte type = replies.get();
      // A wish for encryption is declined with this byte alone.
      begun |= type != 'N';
      if (begun) {
        byte[] body = new byte[replies.getInt() - 4];
        replies.get(body);
        if (type == 'E') {
          String error = new String(body, UTF_8);
          int code = error.indexOf("\0C") + 2;
          assertThat(error.substring(code, code + 5)).as(error).isNotIn(FAILURES);
          accepted = false;
        }
      }
    }
    return accepted;
  }

  private static byte[] bound(int oid, int format, byte[] value) {
    short one = 1;
    return seed(
        OPEN,
        STARTUP,
        RawClient.encode('P', sized("s", "SELECT $1", one, oid), 'D', sized('S', "s")),
        RawClient.encode(
            'B', sized("p", "s", one, (short) format, one, value.length, value, one, one)),
        RawClient.encode(
            'D', sized('P', "p"), 'E', sized("p", 2), 'H', sized(), 'E', sized("p", 0)),
        RawClient.encode('C', sized('S', "s"), 'S', sized()));
  }

  private static byte[] seed(int door, Object... fields) {
    return Pieces.after(RawClient.encode(fields), door);
  }

  private static byte[] sized(Object... fields) {
    byte[] body = RawClient.encode(fields);
    return RawClient.encode(body.length + 4, body);
  }

  private static PostgresSettings settings(String password) {
    return PostgresSettings.of(ServerFixture.LOOPBACK, ServerFixture.gate(password), null);
  }
}
