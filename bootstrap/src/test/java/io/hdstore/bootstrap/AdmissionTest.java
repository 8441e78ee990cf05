package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.dms.Joining;
import io.hdstore.adapters.dms.Membership;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.adapters.fhdwp.writes.WriteClients;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.adapters.proxy.http.ProxyClient;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.RegistrationToken;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.Ports;
import io.hdstore.bootstrap.service.Resources;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.ClusterSettings.Port;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Certificates;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Credential;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who a running cluster's listeners answer, and what goes on without the DMS. */
@Timeout(300)
class AdmissionTest {
  private final Resources resources = new Resources();
  @TempDir Path scratch;
  private Service dms;
  private Service all;

  @BeforeEach
  void start() throws IOException {
    dms = start("dms", Set.of(Role.DMS));
    String roles = "proxy,controller,storage,sql";
    all =
        start(
            "all",
            Role.listed(roles),
            ClusterSettings.DMS_ENDPOINT,
            endpoint().toString(),
            ClusterSettings.TOKEN,
            token(roles));
    all.core()
        .proxy()
        .createDataset(
            Identity.LOCAL, SchemaJson.read(Files.readString(Path.of(Fixtures.SCHEMA.toString()))));
  }

  @AfterEach
  void stop() {
    resources.close();
  }

  @Test
  void onlyAMemberWithTheRoleIsAnsweredAndOnlyUntilItIsRevoked() throws Exception {
    Membership client = join("app", Role.CLIENT);
    ClusterTls impostor = Authority.create(Instant.now()).member("app", "", Role.CLIENT);
    Credential foreign = impostor.credential().orElseThrow();
    // The foreign caller trusts the cluster, so it is the listener that refuses.
    ClusterTls trusting =
        ClusterTls.of(
            new Credential(
                foreign.key(), List.of(foreign.certificate(), client.tls().authority())));
    for (ClusterTls stranger :
        List.of(
            ClusterTls.trusting(client.tls().authority()),
            trusting,
            join("node", Role.STORAGE).tls())) {
      assertRefused(calls(stranger, client, Role.CONTROLLER));
      assertRefused(calls(stranger, client, Role.STORAGE));
    }
    assertRefused(calls(client.tls(), client, Role.STORAGE).subList(0, 2));

    List<Runnable> open = calls(client.tls(), client, Role.CONTROLLER);
    open.forEach(Runnable::run);
    assertThat(run("nodes").out()).contains("app: client, up");
    assertThat(run("revoke", "app").err()).contains("Add --yes");
    assertThat(run("revoke", "app", "--yes").status()).isZero();
    await().untilAsserted(() -> assertRefused(open));
    assertThat(run("nodes").out()).contains("app: client, revoked");
  }

  @Test
  void aMemberAnswersAndRestartsWhileTheDmsIsDown() throws Exception {
    web(all, Door.HTTP)
        .post("/v1/datasets/events/records", Fixtures.rows(3), "Content-Type", "text/csv");
    dms.close();
    assertThat(web(all, Door.HTTP).count("events")).isEqualTo(3);
    all.close();

    Service again = start("all", Role.listed("proxy,controller,storage,sql"));
    web(again, Door.HTTP)
        .post("/v1/datasets/events/records", Fixtures.rows(2), "Content-Type", "text/csv");
    assertThat(web(again, Door.HTTP).count("events")).isEqualTo(5);
    assertThat(web(again, Door.HEALTH).get("/health").body()).contains("\"dms\":\"unreachable\"");

    String id = RegistrationToken.parse(token("storage")).fingerprint();
    assertThat(Certificates.fingerprint(Pem.certificate(run("authority").out(), "output")))
        .isEqualTo(id);
    assertThat(run("withdraw", run("tokens").out().substring(0, 8)).status()).isZero();
    assertThat(run("tokens").out()).isEmpty();
  }

  /** One call each by gRPC and by FHDWP to the role, and one by HTTP to the proxy. */
  private List<Runnable> calls(ClusterTls tls, Membership guide, Role role) {
    Member member = guide.topology().member("all").orElseThrow();
    Schema events = guide.registry().datasets().getFirst();
    Network network = resources.add(new Network());
    WriteClients writes = resources.add(new WriteClients(resources.add(new Transport()), tls));
    var node = resources.add(new DispatchClients(network, tls, writes::toMember)).to(member, role);
    URI url = URI.create(all.roleAddresses().get(Ports.PROXY));
    var proxy =
        resources.add(new ProxyClient(network, url, ProxyLogin.asMember(tls), writes::toProxy));
    return List.of(
        () -> node.change(new DatasetChange.Expire("events")),
        () -> {
          try (Write write = node.beginWrite(WriteRequest.of(events, null))) {
            write.commit();
          }
        },
        () -> proxy.change(Identity.LOCAL, new DatasetChange.Expire("events")));
  }

  private static void assertRefused(List<Runnable> calls) {
    calls.forEach(call -> assertThatThrownBy(call::run).isInstanceOf(HdException.class));
  }

  private Membership join(String name, Role role) {
    return resources.add(
        Membership.join(
            Joining.of(name, Set.of(role))
                .endpoint(endpoint())
                .token(run("token", "--roles", role.label(), "--cluster", "other").out())));
  }

  private URI endpoint() {
    return URI.create(dms.roleAddresses().get(Ports.DMS));
  }

  private String token(String roles) {
    return run("token", "--roles", roles).out().strip();
  }

  private Outcome run(String... words) {
    return Outcome.of(
        Stream.of(List.of("dms"), List.of(words), List.of("--data", scratch.resolve("dms")))
            .flatMap(List::stream)
            .toArray());
  }

  private Service start(String name, Set<Role> roles, String... namesAndValues) throws IOException {
    Map<String, String> variables = new HashMap<>(Fixtures.freePorts(namesAndValues));
    Stream.of(Port.values()).forEach(port -> variables.put(port.variable(), "0"));
    variables.putAll(Map.of(ReturnRoute.PORT, "0", ClusterSettings.NAME, name));
    Settings settings = Settings.of(variables);
    Service service =
        resources.add(new Service(scratch.resolve(name), settings, Casting.member(roles)));
    if (roles.contains(Role.SQL)) {
      service.listen(settings.bindings(), Service.TakenPort.FAIL);
    }
    return service;
  }

  private static Web web(Service service, Door door) {
    return new Web(
        service.endpoints().stream()
            .filter(each -> each.door() == door)
            .findFirst()
            .orElseThrow()
            .url());
  }
}
