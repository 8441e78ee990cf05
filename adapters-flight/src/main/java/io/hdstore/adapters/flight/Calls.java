package io.hdstore.adapters.flight;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import io.grpc.Context;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.ActionType;
import org.apache.arrow.flight.FlightConstants;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.impl.Flight;
import org.apache.arrow.flight.sql.FlightSqlProducer.Schemas;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetSqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutPreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutUpdateResult;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the Flight SQL command in each call, and hands it to whatever answers it. */
final class Calls extends NoOpFlightProducer {
  private final BufferAllocator allocator;
  private final Statements statements;
  private final Catalog catalog;
  private final ServerInfo serverInfo;
  private final Ingest ingest;
  private final Silence silence;
  private final Executor workers;

  Calls(
      BufferAllocator allocator,
      Catalog catalog,
      ServerInfo serverInfo,
      Ingest ingest,
      Silence silence,
      Executor workers) {
    this.allocator = allocator;
    this.statements = new Statements(allocator, silence);
    this.catalog = catalog;
    this.serverInfo = serverInfo;
    this.ingest = ingest;
    this.silence = silence;
    this.workers = Context.currentContextExecutor(workers);
  }

  @Override
  public FlightInfo getFlightInfo(CallContext context, FlightDescriptor descriptor) {
    return answer(
        () -> {
          Any command = command(descriptor);
          Statement statement = statementIn(command);
          return statement == null
              ? info(catalogSchema(command), descriptor, command)
              : statements.start(statement, descriptor);
        });
  }

  @Override
  public SchemaResult getSchema(CallContext context, FlightDescriptor descriptor) {
    return answer(
        () -> {
          Any command = command(descriptor);
          Statement statement = statementIn(command);
          return new SchemaResult(
              statement == null ? catalogSchema(command) : Statements.describe(statement));
        });
  }

  /** gRPC tells of room to send only once this has returned, so another thread does the sending. */
  @Override
  public void getStream(CallContext context, Ticket ticket, ServerStreamListener listener) {
    Download download = new Download(listener);
    workers.execute(
        () -> {
          try {
            Any command = Any.parseFrom(ticket.getBytes());
            if (command.is(CommandGetSqlInfo.class)) {
              serverInfo.send(command.unpack(CommandGetSqlInfo.class).getInfoList(), listener);
              return;
            }
            if (command.is(TicketStatementQuery.class)) {
              statements.send(command.unpack(TicketStatementQuery.class), download);
            } else {
              catalog.send(command, listener);
            }
            listener.completed();
          } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            listener.error(Failures.status(failure));
          }
        });
  }

  @Override
  public Runnable acceptPut(
      CallContext context, FlightStream stream, StreamListener<PutResult> replies) {
    return () -> {
      byte[] reply = answer(() -> put(new Upload(stream, silence))).toByteArray();
      try (ArrowBuf buffer = allocator.buffer(reply.length)) {
        buffer.writeBytes(reply);
        replies.onNext(PutResult.metadata(buffer));
      }
    };
  }

  @Override
  public void listActions(CallContext context, StreamListener<ActionType> listener) {
    listener.onNext(FlightSqlUtils.FLIGHT_SQL_CREATE_PREPARED_STATEMENT);
    listener.onNext(FlightSqlUtils.FLIGHT_SQL_CLOSE_PREPARED_STATEMENT);
    listener.onNext(FlightConstants.CANCEL_FLIGHT_INFO);
    listener.onCompleted();
  }

  @Override
  public void doAction(CallContext context, Action action, StreamListener<Result> listener) {
    answer(() -> act(action)).ifPresent(reply -> listener.onNext(new Result(reply.toByteArray())));
    listener.onCompleted();
  }

  /** One endpoint with no location, which tells the client to use the connection that it has. */
  static FlightInfo info(Schema schema, FlightDescriptor descriptor, Any ticket) {
    var endpoint = new FlightEndpoint(new Ticket(ticket.toByteArray()));
    return FlightInfo.builder(schema, descriptor, List.of(endpoint)).setOrdered(true).build();
  }

  private Message put(Upload upload) throws IOException {
    Any command = command(upload.descriptor());
    if (command.is(CommandPreparedStatementQuery.class)) {
      Statement bound =
          new Statement(
              Objects.requireNonNull(statementIn(command)).text(), ParameterValues.read(upload));
      return DoPutPreparedStatementResult.newBuilder()
          .setPreparedStatementHandle(bound.toHandle())
          .build();
    }
    long count = 0;
    if (command.is(CommandStatementIngest.class)) {
      count = ingest.load(command.unpack(CommandStatementIngest.class), upload);
    } else if (command.is(CommandStatementUpdate.class)) {
      var update = command.unpack(CommandStatementUpdate.class);
      Statements.update(Statement.of(update.getQuery(), update.getTransactionId()));
    } else if (command.is(CommandPreparedStatementUpdate.class)) {
      var update = command.unpack(CommandPreparedStatementUpdate.class);
      Statements.update(Statement.fromHandle(update.getPreparedStatementHandle()));
    } else {
      throw Catalog.unknown(command);
    }
    return DoPutUpdateResult.newBuilder().setRecordCount(count).build();
  }

  private Optional<Message> act(Action action) throws IOException {
    return switch (action.getType()) {
      case "CreatePreparedStatement" -> {
        var request =
            Any.parseFrom(action.getBody()).unpack(ActionCreatePreparedStatementRequest.class);
        yield Optional.of(
            Any.pack(
                Statements.prepare(Statement.of(request.getQuery(), request.getTransactionId()))));
      }
      // The handle holds all of a prepared statement, so there is nothing to free.
      case "ClosePreparedStatement" -> Optional.empty();
      case "CancelFlightInfo" -> {
        Flight.CancelStatus status =
            cancel(Flight.CancelFlightInfoRequest.parseFrom(action.getBody()).getInfo())
                ? Flight.CancelStatus.CANCEL_STATUS_CANCELLED
                : Flight.CancelStatus.CANCEL_STATUS_NOT_CANCELLABLE;
        yield Optional.of(Flight.CancelFlightInfoResult.newBuilder().setStatus(status).build());
      }
      default -> throw Failures.unsupported("There is no action \"" + action.getType() + "\"");
    };
  }

  private boolean cancel(Flight.FlightInfo info) throws IOException {
    boolean found = false;
    for (Flight.FlightEndpoint endpoint : info.getEndpointList()) {
      Any ticket = Any.parseFrom(endpoint.getTicket().getTicket());
      found |=
          ticket.is(TicketStatementQuery.class)
              && statements.cancel(ticket.unpack(TicketStatementQuery.class));
    }
    return found;
  }

  private Schema catalogSchema(Any command) throws IOException {
    return command.is(CommandGetSqlInfo.class)
        ? Schemas.GET_SQL_INFO_SCHEMA
        : catalog.listing(command).schema();
  }

  private static @Nullable Statement statementIn(Any command) throws IOException {
    if (command.is(CommandStatementQuery.class)) {
      var query = command.unpack(CommandStatementQuery.class);
      return Statement.of(query.getQuery(), query.getTransactionId());
    }
    return command.is(CommandPreparedStatementQuery.class)
        ? Statement.fromHandle(
            command.unpack(CommandPreparedStatementQuery.class).getPreparedStatementHandle())
        : null;
  }

  private static Any command(FlightDescriptor descriptor) throws IOException {
    if (!descriptor.isCommand()) {
      throw HdException.invalid("This port speaks Flight SQL: send a command, not a path");
    }
    return Any.parseFrom(descriptor.getCommand());
  }

  private static <T> T answer(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception | OutOfMemoryError failure) {
      throw Failures.status(failure);
    }
  }
}
