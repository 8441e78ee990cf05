package io.hdstore.bootstrap.command;

import io.hdstore.adapters.dms.DmsAdmin;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.ChildProcess;
import io.hdstore.bootstrap.cluster.LocalCluster;
import io.hdstore.bootstrap.cluster.Ports;
import io.hdstore.bootstrap.cluster.Roles;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The processes behind the door of {@code hdstore demo --cluster}. */
final class DemoCluster implements AutoCloseable {
  static final List<String> NAMES = List.of("east", "west");

  private final LocalCluster cluster;
  private final Streams streams;
  private final String password = UUID.randomUUID().toString();

  DemoCluster(Path folder, Streams streams, Stop stop) {
    this.cluster = new LocalCluster(folder, stop.newLifecycle(), streams::notice);
    this.streams = streams;
  }

  /** Starts every other role, and then the door in this process. */
  Service start(Path folder, Settings settings) throws IOException {
    streams.tell("Starting a DMS, a proxy, a filter node and two storage clusters");
    cluster.start("dms", "", "dms", Map.of());
    Path passwordFile = Files.writeString(folder.resolveSibling("proxy-password"), password);
    cluster.start(
        "proxy", "", "proxy", Map.of(ClusterSettings.PROXY_PASSWORD, passwordFile.toString()));
    cluster.start("filter", "", "filter", Map.of());
    for (String name : NAMES) {
      cluster.start(name + "-controller", name, "controller", Map.of());
      cluster.start(name + "-storage", name, "storage", Map.of());
    }
    cluster.awaitReady();
    Map<String, String> door = new HashMap<>(settings.variables().values());
    door.putAll(cluster.settings("door", "", Set.of(Role.SQL)));
    return new Service(folder, Settings.of(door), Casting.member(Set.of(Role.SQL)));
  }

  void describe() throws IOException {
    if (cluster.members().isEmpty()) {
      return;
    }
    streams.result("\nBehind this door:");
    for (ChildProcess member : cluster.members()) {
      streams.result(
          "  %-18sprocess %-8s %s/health"
              .formatted(member.name(), member.handle().pid(), member.url(Door.HEALTH.title())));
    }
    try (DmsAdmin admin = DmsAdmin.open(cluster.folder("dms"))) {
      streams.result(
          """

          For SDK programs, through the proxy and as members:
            export HD_PROXY_URL=%s HD_TOKEN=%s
            export HD_AUTHORITY=%s
            export HD_DMS_URL=%s HD_REGISTRATION_TOKEN=%s\
          """
              .formatted(
                  cluster.member("proxy").url(Ports.PROXY),
                  password,
                  DemoCommand.shellWord(
                      cluster.folder("dms").resolve(Roles.AUTHORITY_FILE).toString()),
                  cluster.member("dms").url(Ports.DMS),
                  admin.issueToken(Set.of(Role.CLIENT), "", Duration.ofDays(1), 100)));
    }
  }

  @Override
  public void close() {
    cluster.close();
  }
}
