package io.hdstore.adapters.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.QueryLifecycle.State;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class StoppingTest extends ServerFixture {
  @Test
  void aQueryThatHasSentNothingStopsWhenItsClientGoes() throws Exception {
    QueryLifecycle query;
    try (RawClient client = RawClient.loggedIn(server.port())) {
      client.message('Q', "hang").send();
      query = sql.queries.take();
      client.message('Q', "count 1" + " ".repeat(50_000)).message('X').send();
    }
    assertThat(FakeSql.endOf(query).get()).isEqualTo(State.CANCELLED);
    sql.closedSessions.acquire();
    assertThat(sql.statements).containsExactly("hang");
  }

  @Test
  void aCancelRequestNeedsTheSecretAndStopsOneQuery() throws Exception {
    try (RawClient client = RawClient.loggedIn(server.port())) {
      client.message('Q', "hang").send();
      QueryLifecycle query = sql.queries.take();
      client.message('Q', "count 1" + " ".repeat(50_000)).send();
      int id = client.body('K').getInt(0);
      int secret = client.body('K').getInt(4);

      cancel(id, secret + 1);
      assertThat(query.state()).isEqualTo(State.RUNNING);
      cancel(id, secret);
      assertThat(client.exchange()).isEqualTo("TE[57014]Z");
      assertThat(client.exchange()).isEqualTo("TDCZ");

      cancel(id, secret);
      assertThat(client.query("count 1")).isEqualTo("TDCZ");
    }
  }

  @Test
  void aClientThatDoesNotReadHoldsItsQueryBackAndIsDropped() throws Exception {
    restart(
        new PostgresSettings(
            LOOPBACK, gate(null), null, 1, 1000, Duration.ofMinutes(1), Duration.ofMillis(300)));
    try (RawClient client = RawClient.loggedIn(server.port())) {
      client.message('Q', "count " + Long.MAX_VALUE).send();
      assertThat(FakeSql.endOf(sql.queries.take()).get()).isEqualTo(State.CANCELLED);
      assertThat(sql.rowsMade).as("only what the sockets can hold").hasValueLessThan(5_000_000);
    }
  }

  @Test
  void closingTheServerStopsItsQueries() throws Exception {
    try (RawClient client = RawClient.loggedIn(server.port())) {
      client.message('Q', "hang").send();
      QueryLifecycle query = sql.queries.take();
      server.close();
      assertThat(query.state()).isEqualTo(State.CANCELLED);
      assertThat(client.exchange()).isEqualTo(".");
    }
  }

  private void cancel(int id, int secret) throws IOException {
    try (RawClient canceller = new RawClient(server.port())) {
      assertThat(canceller.startup(Startup.CANCEL_REQUEST, id, secret).exchange()).isEqualTo(".");
    }
  }
}
