package io.hdstore.adapters.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.SqlType;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConversationTest extends ServerFixture {
  private RawClient client;

  @BeforeEach
  void logIn() throws IOException {
    client = RawClient.loggedIn(server.port());
  }

  @AfterEach
  void hangUp() throws IOException {
    client.close();
  }

  @Test
  void aScriptRunsUntilItsFirstError() throws IOException {
    assertThat(client.query("count 2 noisily; SET a = 1; fail 1; count 3"))
        .isEqualTo("NTDDCCTDE[22000]Z");
    assertThat(client.text('E')).endsWith("|MOverflow in \\0 row 1||");
    assertThat(client.query("count 0")).isEqualTo("TCZ");
    assertThat(client.text('C')).isEqualTo("SELECT 0|");
  }

  @Test
  void anEmptyQueryHasItsOwnAnswer() throws IOException {
    assertThat(client.query("-- ping")).isEqualTo("IZ");
    client.parse("", "").bind("", "").message('D', 'P', "").message('E', "", 0);
    assertThat(client.sync()).isEqualTo("12nIZ");
  }

  @Test
  void aPortalThatRunsAtOnceIsPlannedOnce() throws IOException {
    client.parse("", "count 1").bind("", "").message('D', 'P', "").message('E', "", 0);
    assertThat(client.sync()).isEqualTo("12TDCZ");
    assertThat(sql.describes).hasValue(0);
  }

  @Test
  void describingRunsNothing() throws IOException {
    client.parse("s", "echo $1 $2").message('D', 'S', "s").message('H');
    assertThat(client.until('T')).isEqualTo("1tT");
    assertThat(client.body('t').array()).isEqualTo(RawClient.encode((short) 2, 20, 20));
    assertThat(client.parse("", "BEGIN").bind("", "").message('D', 'P', "").sync())
        .isEqualTo("12nZ");
    assertThat(sql.statements).isEmpty();
  }

  @Test
  void anErrorArrivesAtOnceAndTheRestIsSkippedUntilSync() throws IOException {
    client.parse("s", "nothing").message('D', 'S', "s").message('H');
    assertThat(client.until('E')).isEqualTo("1E[42P01]");
    assertThat(client.parse("", "count 1").bind("", "").message('E', "", 0).sync()).isEqualTo("Z");
    assertThat(client.query("count 1")).isEqualTo("TDCZ");
  }

  @Test
  void portalsTakeTurnsAndLastUntilTheTransactionEnds() throws IOException {
    client.query("BEGIN");
    client.parse("s", "count 3").bind("a", "s").bind("b", "s");
    assertThat(client.message('E', "a", 2).message('E', "b", 1).sync()).isEqualTo("122DDsDsZ");
    assertThat(client.text('Z')).isEqualTo("T");
    client.query("ROLLBACK TO mark");
    assertThat(client.message('E', "a", 2).sync()).isEqualTo("DCZ");
    assertThat(client.text('D')).endsWith("2");

    client.query("COMMIT");
    assertThat(client.text('Z')).isEqualTo("I");
    assertThat(sql.openResults).hasValue(0);
    assertThat(client.message('E', "b", 1).sync()).isEqualTo("E[34000]Z");
  }

  @Test
  void aFailedPortalNeverLooksComplete() throws IOException {
    client.query("BEGIN");
    assertThat(client.parse("", "fail 1").bind("p", "").message('E', "p", 0).sync())
        .isEqualTo("12DE[22000]Z");
    assertThat(client.message('E', "p", 0).sync()).isEqualTo("E[22000]Z");
  }

  @Test
  void aNameIsTakenUntilItIsClosed() throws IOException {
    assertThat(client.parse("s", "count 1").parse("s", "count 2").sync()).isEqualTo("1E[42P05]Z");
    assertThat(client.bind("p", "s").bind("p", "s").sync()).isEqualTo("2E[42P03]Z");
    assertThat(client.message('C', 'S', "s").parse("s", "count 2").sync()).isEqualTo("31Z");
    client.query("DEALLOCATE \"s\"");
    assertThat(client.bind("", "s").sync()).isEqualTo("E[26000]Z");
  }

  @Test
  void rowsHaveTheTypesThatTheClientWasTold() throws IOException {
    client.parse("s", "value").message('D', 'S', "s").sync();
    Object[] binary = {"", "s", (short) 0, (short) 0, (short) 1, (short) 1};

    sql.valueType = SqlType.of(SqlType.Name.SMALLINT);
    assertThat(client.message('B', binary).message('E', "", 0).sync()).isEqualTo("2DCZ");
    assertThat(client.body('D').array()).isEqualTo(RawClient.encode((short) 1, 8, 0, 1));

    sql.valueType = SqlType.of(SqlType.Name.TIMESTAMP);
    assertThat(client.message('B', binary).message('E', "", 0).sync()).isEqualTo("2E[0A000]Z");
  }

  @Test
  void aValueThatCannotBeWrittenLeavesNoHalfRow() throws IOException {
    sql.valueType = SqlType.of(SqlType.Name.DATE);
    sql.values = Column.Longs.of(0, -2_147_483_000);
    client.parse("", "value").message('B', "", "", (short) 0, (short) 0, (short) 1, (short) 1);
    assertThat(client.message('E', "", 0).sync()).isEqualTo("12DE[22000]Z");
  }

  @Test
  void aMalformedMessageFailsAlone() throws IOException {
    assertThat(client.message('Q', "count 1\0count 2").exchange()).isEqualTo("E[08P01]Z");
    assertThat(client.message('Q', new byte[] {-1, 0}).exchange()).isEqualTo("E[22021]Z");
    assertThat(client.message('P', "", "count 1", (short) 5).sync()).isEqualTo("E[08P01]Z");
    assertThat(client.parse("", "count 1; count 2").sync()).isEqualTo("E[42601]Z");
    client.parse("", "echo $1").message('B', "", "", (short) 0, (short) 1, Integer.MAX_VALUE);
    assertThat(client.sync()).isEqualTo("1E[08P01]Z");
    assertThat(client.message('D', 'X', "").sync()).isEqualTo("E[08P01]Z");
    assertThat(client.message('F', 1).exchange()).isEqualTo("E[0A000]Z");
    assertThat(client.query("count 1")).isEqualTo("TDCZ");
  }

  @Test
  void randomBodiesNeverFailInsideTheServer() throws IOException {
    Random random = new Random(1);
    byte[] likely = {0, 0, 0, 0, 0, 0, 1, 1, 2, 4, -1, 'S', 'P'};
    for (int i = 0; i < 3000; i++) {
      byte[] body = new byte[random.nextInt(20)];
      for (int at = 0; at < body.length; at++) {
        body[at] = likely[random.nextInt(likely.length)];
      }
      client.parse("", "echo $1").bind("", "").message("PBDEC".charAt(i % 5), body);
      assertThat(client.sync()).endsWith("Z").doesNotContain("XX000");
    }
  }

  @Test
  void anUnknownMessageEndsTheConnection() throws IOException {
    assertThat(client.message('?').exchange()).isEqualTo("E[08P01].");
  }

  @Test
  void anUnforeseenFailureShowsNoDetails() throws IOException {
    assertThat(client.query("crash")).isEqualTo("E[XX000]Z");
    assertThat(client.text('E')).doesNotContain("secret");
  }

  @Test
  void anOversizeMessageIsRefusedBeforeItArrivesAndTheSessionGoesOn() throws IOException {
    int size = (16 << 20) + 1;
    assertThat(client.raw('Q', size + 4).exchange()).isEqualTo("E[54000]Z");
    assertThat(client.raw(new byte[size]).query("count 1")).isEqualTo("TDCZ");
  }

  @Test
  void namedPortalsAreLimited() throws IOException {
    client.parse("", "count 1");
    client.bind("", "");
    for (int i = 0; i <= 100; i++) {
      client.bind("p" + i, "");
    }
    assertThat(client.sync()).isEqualTo("12" + "2".repeat(100) + "E[54000]Z");
  }

  @Test
  void theServerHangsUpAfterTerminate() throws IOException {
    assertThat(client.message('X').exchange()).isEqualTo(".");
  }
}
