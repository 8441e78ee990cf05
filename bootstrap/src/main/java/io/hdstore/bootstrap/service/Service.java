package io.hdstore.bootstrap.service;

import io.hdstore.adapters.collector.Collector;
import io.hdstore.adapters.collector.CollectorSettings;
import io.hdstore.adapters.dms.PolicyFile;
import io.hdstore.adapters.duckdb.files.JsonMessages;
import io.hdstore.adapters.flight.FlightSettings;
import io.hdstore.adapters.flight.FlightSqlServer;
import io.hdstore.adapters.kafka.KafkaInput;
import io.hdstore.adapters.kafka.KafkaSettings;
import io.hdstore.adapters.pgwire.PostgresServer;
import io.hdstore.adapters.pgwire.PostgresSettings;
import io.hdstore.adapters.storage.UserFile;
import io.hdstore.adapters.web.console.Nodes;
import io.hdstore.adapters.web.health.Metrics;
import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.HttpListener;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Gateways;
import io.hdstore.application.access.UserStore;
import io.hdstore.application.activity.RunningQueries;
import io.hdstore.application.membership.Role;
import io.hdstore.application.policy.Policies;
import io.hdstore.application.proxy.Identity;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.Roles;
import io.hdstore.bootstrap.settings.Binding;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.bootstrap.settings.Tls;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.access.ScramHasher;
import io.hdstore.interchange.upload.Spool;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The core on a data folder, with its listeners. */
public final class Service implements AutoCloseable {
  private static final InetSocketAddress FREE_LOOPBACK_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final Resources resources = new Resources();
  private final List<Endpoint> endpoints = new CopyOnWriteArrayList<>();
  private final List<String> notices = new ArrayList<>();
  private final Path folder;
  private final Metrics metrics;
  private final Core core;
  private final Casting casting;
  private final RunningQueries running = new RunningQueries(Clock.systemUTC());
  private final Instant started = Instant.now();
  private final @Nullable WebRoutes web;
  private final Spool spool;
  private final UserStore users;
  private final Policies policies;
  private final Gateways gateways;
  private final Gate.Stakes stakesOnLoopback;
  private final @Nullable Tls tls;

  /** What to do when a door's port is in use. */
  public enum TakenPort {
    FAIL,
    /** Take a free port, unless a setting chose this one. */
    MOVE_IF_DEFAULT
  }

  /** Opens the folder. Nothing listens yet. */
  public Service(Path folder, Settings settings) {
    this(folder, settings, Casting.ALONE);
  }

  /** Opens the folder and starts the roles, which listen for other members. No door listens yet. */
  public Service(Path folder, Settings settings, Casting casting) {
    this.folder = folder;
    this.casting = casting;
    gateways = settings.gateways();
    stakesOnLoopback =
        casting.kind() == Casting.Kind.DOOR_WITHOUT_DMS && settings.cluster().hasCertificate()
            ? Gate.Stakes.VOUCHING
            : Gate.Stakes.LOCAL;
    tls = settings.tls().orElse(null);
    try {
      metrics = resources.add(new Metrics());
      core = resources.add(new Core(folder, settings, casting, metrics));
      users = core.roles().map(Roles::users).orElseGet(() -> new UserFile(folder));
      policies = core.roles().map(Roles::policies).orElseGet(() -> new PolicyFile(folder));
      metrics.watch(core::storeStatus);
      spool = new Spool(core.scratch(), settings.maxUpload());
      web =
          casting.has(Role.SQL)
              ? resources.add(
                  new WebRoutes(core, spool, running, this::self, this::requireOverview))
              : null;
    } catch (RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  /** Starts the collector, and returns where it listens. It comes before the doors. */
  public List<InetSocketAddress> collect(CollectorSettings settings) throws IOException {
    Collector collector =
        resources.add(
            new Collector(
                settings, core.proxy(), Identity.LOCAL, metrics.scraped(), Clock.systemUTC()));
    notices.addAll(collector.notices());
    return collector.addresses();
  }

  /** Starts to read Kafka. It comes before the doors. */
  public void consume(KafkaSettings settings) {
    var input =
        new KafkaInput(
            settings, new JsonMessages(), core.proxy(), Identity.LOCAL, metrics.scraped());
    metrics.problems(resources.add(input)::problems);
  }

  /** Opens the doors. The health check comes last, so that it answers only when all else does. */
  public void listen(List<Binding> bindings, TakenPort takenPort) throws IOException {
    boolean hasUsers = !users.users().isEmpty();
    bindings.forEach(binding -> binding.requireCredentials(hasUsers));
    if (tls == null && bindings.stream().anyMatch(Binding::isExposed)) {
      notices.add(
          "Other machines can connect without TLS. Set HD_TLS_CERT_FILE and HD_TLS_KEY_FILE");
    }
    if (tls != null) {
      tls.notice(Instant.now()).ifPresent(notices::add);
    }
    if (stakesOnLoopback == Gate.Stakes.VOUCHING && !hasUsers) {
      notices.add(
          "This door names its callers to the proxy, so each must log in, and it has no users."
              + " Run hdstore user add NAME --data "
              + folder);
    }
    listenForCommands();
    for (Binding binding : bindings) {
      InetSocketAddress address = binding.address();
      int port;
      try {
        port = open(binding);
      } catch (HdException taken) {
        if (takenPort == TakenPort.FAIL || binding.chosen()) {
          throw taken;
        }
        port = open(binding.onFreePort());
        notices.add(
            "Port %s is in use, so %s is on %s"
                .formatted(address.getPort(), binding.door().title(), port));
      }
      endpoints.add(
          new Endpoint(
              binding.door(), new InetSocketAddress(address.getAddress(), port), tls != null));
    }
  }

  /** Prepares, while the service is idle, for its first queries to be as fast as later ones. */
  public void warmUp(Settings settings) {
    if (settings.warmUp() && (casting.has(Role.STORAGE) || casting.has(Role.SQL))) {
      resources.add(new WarmUp(core, running, settings, casting.rehearsal()));
    }
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Service.class.getPackage().getImplementationVersion(), "(not packaged)");
  }

  public Core core() {
    return core;
  }

  public List<Endpoint> endpoints() {
    return endpoints;
  }

  /** Where the roles listen for other members and for SDK programs, by title. */
  public Map<String, String> roleAddresses() {
    return core.roles().map(Roles::addresses).orElse(Map.of());
  }

  /** What did not go as the settings said. */
  public List<String> notices() {
    return notices;
  }

  @Override
  public void close() {
    resources.close();
  }

  /** Commands have a listener of their own, so they work whatever the doors' settings are. */
  private void listenForCommands() throws IOException {
    byte[] secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    String token = HexFormat.of().formatHex(secret);
    HttpListener listener =
        resources.add(
            new HttpListener(
                FREE_LOOPBACK_PORT,
                null,
                Access.forOwner(token),
                web == null ? RoleRoutes.noDoor() : web.ownerRoutes()));
    URI url = new Endpoint(Door.HTTP, listener.address(), /* encrypted= */ false).url();
    resources.add(new ServiceFile(folder, new ServiceFile.Contact(url, token)));
  }

  private int open(Binding binding) {
    return switch (binding.door()) {
      case PGWIRE -> {
        var settings =
            PostgresSettings.of(
                binding.address(), gate(binding), tls == null ? null : tls.context());
        yield resources
            .add(PostgresServer.start(settings, running.through("postgres", core.sql())))
            .port();
      }
      case FLIGHTSQL -> {
        var settings = FlightSettings.of(binding.address(), gate(binding), keys(), version());
        yield resources
            .add(
                FlightSqlServer.start(
                    settings,
                    running.through("flight", core.sql()),
                    core.proxy(),
                    core.loader(),
                    spool))
            .port();
      }
      case HTTP -> openHttp(binding, Set.of(), Objects.requireNonNull(web).routes());
      case HEALTH ->
          casting.kind() == Casting.Kind.MEMBER && casting.has(Role.CONTROLLER)
              ? openHttp(
                  binding,
                  Set.of(Metrics.HEALTH_PATH, RoleRoutes.STOP),
                  metrics.routes(this::requireOverview).and(RoleRoutes.stopIsGone()))
              : openHttp(
                  binding, Set.of(Metrics.HEALTH_PATH), metrics.routes(this::requireOverview));
    };
  }

  private Nodes.Self self() {
    Map<String, URI> doors = new LinkedHashMap<>();
    endpoints.forEach(endpoint -> doors.put(endpoint.door().title(), endpoint.url()));
    return new Nodes.Self(
        version(), started, doors, casting.has(Role.STORAGE) ? core.storeStatus() : null);
  }

  /** Figures of the whole service count every dataset. A door with no DMS knows no policy. */
  private void requireOverview(Identity viewer) {
    if (casting.kind() == Casting.Kind.DOOR_WITHOUT_DMS
        ? users.users().containsKey(viewer.user())
        : !policies.of(viewer).hidesNothing()) {
      throw new HdException(
          ErrorCode.FORBIDDEN,
          "Nodes and metrics are shown only to those who may read every record");
    }
  }

  private Gate gate(Binding binding) {
    Gate.Stakes stakes = binding.isExposed() ? Gate.Stakes.EXPOSED : stakesOnLoopback;
    return new Gate(users, policies, new ScramHasher(), binding.password(), stakes, gateways);
  }

  private @Nullable KeyManagerFactory keys() {
    return tls == null ? null : tls.keys();
  }

  private int openHttp(
      Binding binding, Set<String> openPaths, RouterFunction<ServerResponse> routes) {
    InetSocketAddress address = binding.address();
    try {
      Access access = Access.through(gate(binding), openPaths);
      return resources.add(new HttpListener(address, keys(), access, routes)).address().getPort();
    } catch (BindException e) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot listen on %s:%s: %s. Choose another with %s"
              .formatted(
                  address.getHostString(),
                  address.getPort(),
                  e.getMessage(),
                  binding.door().variable("ADDRESS")),
          e);
    }
  }
}
