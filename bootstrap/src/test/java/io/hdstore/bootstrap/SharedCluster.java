package io.hdstore.bootstrap;

import static org.awaitility.Awaitility.await;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.ChildProcess;
import io.hdstore.bootstrap.cluster.LocalCluster;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One real cluster for all tests, which starts when it is first asked for and ends with this JVM.
 * The storage cluster east has two nodes, and west has one beside its controller. A test that stops
 * a member starts it again.
 */
public final class SharedCluster {
  public static final String PROXY_PASSWORD = "for programs";
  public static final List<String> NODES = List.of("east-1", "east-2", "west");

  private static final Map<String, List<String>> CLUSTER_AND_ROLES =
      Map.of(
          "front", List.of("east", "dms,proxy,controller"),
          "east-1", List.of("east", "storage"),
          "east-2", List.of("east", "storage"),
          "west", List.of("west", "controller,storage"),
          "door", List.of("", "sql,filter"));

  private static SharedCluster shared;

  private final LocalCluster cluster;
  private final Service ownDoor;
  private final List<String> inherited;

  private SharedCluster() throws Exception {
    cluster =
        new LocalCluster(
            Files.createTempDirectory("hdstore-cluster-"),
            new QueryLifecycle(),
            System.err::println);
    start("front");
    Outcome.of(
        "load", "events", Fixtures.EVENTS, "--schema", Fixtures.SCHEMA, "--data", folder("east-1"));
    for (String member : List.of("east-1", "east-2", "west", "door")) {
      start(member);
    }
    ownDoor =
        new Service(
            folder("own-door"),
            Settings.of(joining("own-door", Role.SQL)),
            Casting.member(Set.of(Role.SQL)));
    cluster.awaitReady();
    await().ignoreExceptions().until(() -> inheritedRows().size() == 4);
    inherited = inheritedRows();
  }

  /** The cluster, with no datasets. */
  public static synchronized SharedCluster empty() throws Exception {
    if (shared == null) {
      shared = new SharedCluster();
    }
    Proxy proxy = shared.core().proxy();
    proxy.refresh(Identity.LOCAL);
    for (Schema dataset : proxy.datasets(Identity.LOCAL)) {
      proxy.change(Identity.LOCAL, new DatasetChange.Drop(dataset.id()));
    }
    await().until(() -> Web.json(shared.api().get("/v1/datasets")).path("datasets").isEmpty());
    return shared;
  }

  /** A door in this process. The member named "door" is another. */
  public Core core() {
    return ownDoor.core();
  }

  public ChildProcess member(String name) {
    return cluster.member(name);
  }

  public Path folder(String member) {
    return cluster.folder(member);
  }

  /** The DMS's endpoint, a registration token and the other settings for one more member. */
  public Map<String, String> joining(String name, Role role) {
    return cluster.settings(name, "", Set.of(role));
  }

  /** Starts a member that has been stopped, and waits until queries reach it. */
  public void restart(String member) throws IOException {
    start(member).awaitReady(new QueryLifecycle());
    await()
        .ignoreExceptions()
        .until(() -> core().proxy().datasets(Identity.LOCAL).stream().allMatch(this::answers));
  }

  /** What the cluster first answered from a folder that one process had filled. */
  List<String> inherited() {
    return inherited;
  }

  Web api() {
    return new Web(member("door").url(Door.HTTP.title()));
  }

  Web health(String member) {
    return new Web(member(member).url(Door.HEALTH.title()));
  }

  private boolean answers(Schema dataset) {
    var dryRun = new DatasetChange.DryRun(new DatasetChange.Expire(dataset.id()));
    return core().proxy().change(Identity.LOCAL, dryRun).found();
  }

  private List<String> inheritedRows() throws Exception {
    return api()
        .query("SELECT bytes FROM events ORDER BY 1", "Accept", "text/csv")
        .body()
        .lines()
        .skip(1)
        .toList();
  }

  private ChildProcess start(String name) throws IOException {
    Path password = Files.writeString(folder("proxy-password"), PROXY_PASSWORD);
    List<String> part = CLUSTER_AND_ROLES.get(name);
    return cluster.start(
        name,
        part.getFirst(),
        part.getLast(),
        Map.of("HD_WARM_UP_ENABLED", "false", "HD_PROXY_PASSWORD_FILE", password.toString()));
  }
}
