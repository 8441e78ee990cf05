package io.hdstore.adapters.flight;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.arrow.ArrowBatches;
import java.util.List;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Runs statements. Asking for a flight plans the query, so its errors and its exact columns come at
 * once, and the rows are made as the ticket's holder reads them.
 */
final class Statements {
  private final BufferAllocator allocator;
  private final Tickets tickets;

  Statements(BufferAllocator allocator, Silence silence) {
    this.allocator = allocator;
    this.tickets = new Tickets(silence);
  }

  static ActionCreatePreparedStatementResult prepare(Statement statement) {
    return Caller.current()
        .inSession(
            session -> {
              var description = session.describe(single(session, statement), List.of());
              Schema columns =
                  ArrowBatches.schema(description.columns(), List.of(), session.timeZone());
              Schema parameters = ParameterValues.schema(description.parameters());
              return ActionCreatePreparedStatementResult.newBuilder()
                  .setPreparedStatementHandle(statement.toHandle())
                  .setDatasetSchema(ByteString.copyFrom(columns.serializeAsMessage()))
                  .setParameterSchema(ByteString.copyFrom(parameters.serializeAsMessage()))
                  .build();
            });
  }

  static Schema describe(Statement statement) {
    return Caller.current()
        .inSession(
            session -> {
              String text = single(session, statement);
              var description = session.describe(text, statement.parameterTypes());
              return ArrowBatches.schema(description.columns(), List.of(), session.timeZone());
            });
  }

  /** Runs a session command. Clients send those as updates, because they give no rows. */
  static void update(Statement statement) {
    if (!describe(statement).getFields().isEmpty()) {
      throw HdException.invalid("The statement gives rows. Run it as a query, not as an update");
    }
    plan(statement).result().close();
  }

  FlightInfo start(Statement statement, FlightDescriptor descriptor) {
    Tickets.Flight flight = plan(statement);
    for (String notice : flight.result().notices()) {
      FlightSqlServer.LOG.log(System.Logger.Level.INFO, notice);
    }
    return Calls.info(flight.schema(), descriptor, Any.pack(tickets.issue(flight)));
  }

  void send(TicketStatementQuery ticket, Download download) {
    tickets.use(ticket, flight -> download.send(flight, allocator));
  }

  /** Whether there was such a query to stop. */
  boolean cancel(TicketStatementQuery ticket) {
    return tickets.cancel(ticket);
  }

  private static Tickets.Flight plan(Statement statement) {
    Caller caller = Caller.current();
    QueryLifecycle lifecycle = caller.newLifecycle();
    // A call's context is also cancelled when it ends well, so this must not outlive the planning.
    Context.CancellationListener stop = _ -> lifecycle.cancel();
    Context.current().addListener(stop, Runnable::run);
    try {
      return caller.inSession(
          session -> {
            Result result =
                session.execute(single(session, statement), statement.parameters(), lifecycle);
            Schema schema =
                ArrowBatches.schema(result.columns(), result.notices(), session.timeZone());
            return new Tickets.Flight(caller, result, schema, lifecycle);
          });
    } catch (RuntimeException | Error failure) {
      lifecycle.cancel();
      throw failure;
    } finally {
      Context.current().removeListener(stop);
    }
  }

  private static String single(SqlSession session, Statement statement) {
    List<String> statements = session.split(statement.text());
    if (statements.isEmpty()) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "The statement is empty");
    }
    if (statements.size() > 1) {
      throw Failures.unsupported("A call takes one statement. Send each by itself");
    }
    return statements.getFirst();
  }
}
