package io.hdstore.adapters.web.graphql.generic;

import io.hdstore.adapters.web.graphql.Executor;
import io.hdstore.adapters.web.graphql.GraphQlEndpoint;
import io.hdstore.adapters.web.graphql.GraphQlRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.traffic.Traffic;
import io.hdstore.application.traffic.TrafficSession;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers {@code /graphql}. A schema is made when a request first sees its datasets. */
public final class GenericDoor implements GraphQlEndpoint.Door {
  public static final String PATH = "/graphql";

  /** Policies give users different datasets. */
  private static final int KEPT_SCHEMAS = 32;

  private static final int MAX_VARIABLE_VALUES = 20_000;
  private static final long MAX_ANSWER_BYTES = 32 << 20;

  private final Traffic traffic;
  private final Proxy proxy;
  private final Clock clock;

  /** The latest comes first. Comparing datasets is quick, and hashing their labels is not. */
  private final Deque<Generated> schemas = new ArrayDeque<>();

  private record Generated(List<Schema> datasets, Supplier<Executor> executor) {}

  /** What the fields of one request share. */
  static final class Request {
    private final TrafficSession session;
    private final long now;
    private long bytes;

    private Request(TrafficSession session, long now) {
      this.session = session;
      this.now = now;
    }

    TrafficSession session() {
      return session;
    }

    /** In Unix seconds. */
    long now() {
      return now;
    }

    void spend(int answerBytes) {
      bytes += answerBytes;
      if (bytes > MAX_ANSWER_BYTES) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            "The answer passes its limit of %s MiB. Ask for smaller pages"
                .formatted(MAX_ANSWER_BYTES >> 20));
      }
    }
  }

  public GenericDoor(Traffic traffic, Proxy proxy, Clock clock) {
    this.traffic = traffic;
    this.proxy = proxy;
    this.clock = clock;
  }

  @Override
  public JsonNode answer(GraphQlRequest request, Identity identity, QueryLifecycle lifecycle) {
    Traffic.requireWithin(
        "The number of values in the variables", size(request.variables()), MAX_VARIABLE_VALUES);
    Executor executor = schemaOf(FlowDatasets.withView(proxy.datasets(identity))).executor.get();
    try (TrafficSession session = traffic.open(identity, lifecycle)) {
      ObjectNode response =
          executor.run(request, new Request(session, clock.instant().getEpochSecond()));
      return Executor.extend(response, session.notices(), session.stats());
    }
  }

  private synchronized Generated schemaOf(List<Schema> datasets) {
    Generated schema =
        schemas.stream()
            .filter(kept -> kept.datasets.equals(datasets))
            .findFirst()
            .orElseGet(
                () ->
                    new Generated(
                        datasets, SingletonSupplier.of(() -> GenericSchema.executor(datasets))));
    schemas.remove(schema);
    schemas.addFirst(schema);
    if (schemas.size() > KEPT_SCHEMAS) {
      schemas.removeLast();
    }
    return schema;
  }

  private static long size(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> object -> size(object.values());
      case Collection<?> list -> 1 + list.stream().mapToLong(GenericDoor::size).sum();
      case null, default -> 1;
    };
  }
}
