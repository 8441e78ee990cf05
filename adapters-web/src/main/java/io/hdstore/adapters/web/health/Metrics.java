package io.hdstore.adapters.web.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.store.StoreStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** Counts what passes through the ports that all doors share, and serves the figures. */
public final class Metrics implements AutoCloseable {
  public static final String HEALTH_PATH = "/health";

  private static final MediaType PROMETHEUS =
      MediaType.parseMediaType("text/plain;version=0.0.4;charset=utf-8");

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collector = new JvmGcMetrics();

  private volatile Supplier<Set<StoreStatus.Problem>> problems = Set::of;
  private volatile Supplier<Map<String, String>> facts = Map::of;
  private final List<Supplier<? extends Collection<String>>> otherProblems =
      new CopyOnWriteArrayList<>();

  private volatile @Nullable UploadMetrics upload;

  public Metrics() {
    List.of(
            collector,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
  }

  /** For metrics whose series come and go, and are read at each scrape. */
  public PrometheusRegistry scraped() {
    return registry.getPrometheusRegistry();
  }

  public SqlService metered(SqlService sql) {
    return new MeteredSql(sql, registry);
  }

  public Proxy metered(Proxy proxy) {
    return new MeteredProxy(proxy, registry);
  }

  /** Adds a store to the figures and to the health check. */
  public void watch(Supplier<StoreStatus> store) {
    problems = () -> store.get().problems();
    Gauge.builder("hdstore.storage.bytes", () -> store.get().bytes()).register(registry);
    Gauge.builder("hdstore.storage.segments", () -> store.get().segments()).register(registry);
    Gauge.builder("hdstore.storage.free.bytes", () -> store.get().freeBytes()).register(registry);
    if (store.get().upload() != null) {
      UploadMetrics figures = new UploadMetrics(() -> Objects.requireNonNull(store.get().upload()));
      figures.bindTo(registry);
      upload = figures;
    }
    for (StoreStatus.Problem problem : StoreStatus.Problem.values()) {
      Gauge.builder("hdstore.storage.problem", () -> problems.get().contains(problem) ? 1 : 0)
          .tag("problem", problem.label())
          .register(registry);
    }
  }

  /** Adds a member's facts to the health check. One that reads "unreachable" is a problem. */
  public void report(Supplier<Map<String, String>> member) {
    facts = member;
  }

  /** Adds a source of problems to the health check. */
  public void problems(Supplier<? extends Collection<String>> source) {
    otherProblems.add(source);
  }

  public void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }

  /**
   * The routes of a listener that opens after all the others, and closes before them.
   *
   * @param admission throws for a caller who may not see the metrics
   */
  public RouterFunction<ServerResponse> routes(Consumer<Identity> admission) {
    return new Routes()
        .add(HttpMethod.GET, HEALTH_PATH, request -> text(MediaType.APPLICATION_JSON, health()))
        .add(
            HttpMethod.GET,
            "/metrics",
            request -> {
              admission.accept(Access.identity(request));
              return text(PROMETHEUS, registry.scrape());
            })
        .build();
  }

  @Override
  public void close() {
    collector.close();
    registry.close();
  }

  /** Still status 200: queries go on, and a restart would cure few of these. */
  private String health() {
    Map<String, String> member = facts.get();
    List<String> found =
        Stream.of(
                problems.get().stream().map(StoreStatus.Problem::label),
                otherProblems.stream().<String>flatMap(source -> source.get().stream()),
                member.keySet().stream()
                    .filter(peer -> "unreachable".equals(member.get(peer)))
                    .map(peer -> peer + "_unreachable"))
            .flatMap(labels -> labels)
            .toList();
    ObjectNode health = Json.object().put("status", found.isEmpty() ? "ok" : "degraded");
    if (!found.isEmpty()) {
      found.forEach(health.putArray("problems")::add);
    }
    member.forEach(health::put);
    Optional.ofNullable(upload).ifPresent(figures -> figures.addTo(health));
    return health + "\n";
  }

  private static Mono<ServerResponse> text(MediaType type, String text) {
    return ServerResponse.ok()
        .contentType(type)
        .body((response, context) -> Reply.sendWhole(response, UTF_8.encode(text)));
  }
}
