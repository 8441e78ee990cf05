package io.hdstore.adapters.flight;

import com.google.protobuf.ByteString;
import io.hdstore.application.sql.Result;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The queries that have been planned and not yet read to their end. A ticket serves once. */
final class Tickets {
  private static final int MAX_UNUSED_PER_CALLER = 32;

  private final Silence silence;
  private final Map<String, Flight> unused = new LinkedHashMap<>();
  private final Map<String, Flight> inUse = new HashMap<>();
  private final Map<String, Future<?>> expiries = new HashMap<>();

  record Flight(Caller caller, Result result, Schema schema, QueryLifecycle lifecycle) {}

  Tickets(Silence silence) {
    this.silence = silence;
  }

  /** Some clients ask only to learn the columns, so the oldest unused ticket gives way. */
  TicketStatementQuery issue(Flight flight) {
    String id = UUID.randomUUID().toString();
    List<String> earlier;
    synchronized (this) {
      earlier =
          unused.entrySet().stream()
              .filter(entry -> entry.getValue().caller().equals(flight.caller()))
              .map(Map.Entry::getKey)
              .toList();
      unused.put(id, flight);
      expiries.put(id, silence.then(() -> drop(id)));
    }
    if (earlier.size() >= MAX_UNUSED_PER_CALLER) {
      drop(earlier.getFirst());
    }
    return TicketStatementQuery.newBuilder()
        .setStatementHandle(ByteString.copyFromUtf8(id))
        .build();
  }

  /** Lets the reader have the flight, and closes it afterwards. */
  void use(TicketStatementQuery ticket, Consumer<Flight> reader) {
    String id = ticket.getStatementHandle().toStringUtf8();
    Flight flight = claim(id);
    try (Result _ = flight.result()) {
      reader.accept(flight);
    } finally {
      synchronized (this) {
        inUse.remove(id);
      }
    }
  }

  boolean cancel(TicketStatementQuery ticket) {
    String id = ticket.getStatementHandle().toStringUtf8();
    Flight flight;
    boolean isUnused;
    synchronized (this) {
      isUnused = unused.containsKey(id);
      flight = isUnused ? unused.get(id) : inUse.get(id);
    }
    if (flight == null || !isCallers(flight)) {
      return false;
    }
    flight.lifecycle().cancel();
    if (isUnused) {
      flight.result().close();
    }
    return true;
  }

  private synchronized Flight claim(String id) {
    Flight flight = unused.get(id);
    if (flight == null || !isCallers(flight)) {
      throw HdException.invalid("The ticket has been used or has lapsed. Run the statement again");
    }
    forget(id);
    inUse.put(id, flight);
    return flight;
  }

  private void drop(String id) {
    Flight flight = forget(id);
    if (flight != null) {
      flight.lifecycle().cancel();
      flight.result().close();
    }
  }

  private synchronized @Nullable Flight forget(String id) {
    Future<?> expiry = expiries.remove(id);
    if (expiry != null) {
      expiry.cancel(false);
    }
    return unused.remove(id);
  }

  private static boolean isCallers(Flight flight) {
    return flight.caller().identity().equals(Caller.current().identity());
  }
}
