package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.junit.jupiter.api.Test;

class FlightLogTest extends FlightFixture {
  private static final String WIDE_ROWS =
      "SELECT repeat('x', 2000) || i FROM range(1000000000) t(i)";

  @Test
  void readersThatLeaveInMidResultFillNoLog() throws Exception {
    var log = new ByteArrayOutputStream();
    var handler = new StreamHandler(log, new SimpleFormatter());
    Logger grpc = Logger.getLogger("io.grpc.netty");
    grpc.addHandler(handler);
    try (FlightSqlClient client = flights.client()) {
      for (int reader = 0; reader < 3; reader++) {
        double before = cancelled();
        try (FlightStream stream = client.getStream(Flights.ticket(client.execute(WIDE_ROWS)))) {
          assertThat(stream.next()).isTrue();
        }
        awaitCancelledAbove(before);
      }
    } finally {
      grpc.removeHandler(handler);
      handler.close();
    }
    assertThat(log.toString(StandardCharsets.UTF_8)).isEmpty();
  }
}
