package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.ChildProcess;
import io.hdstore.bootstrap.settings.Door;
import java.util.HashMap;
import java.io.IOException;
import java.util.List;
import io.hdstore.bootstrap.cluster.LocalCluster;
import java.util.Map;
import java.nio.file.Path;
import io.hdstore.bootstrap.cluster.Ports;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.service.Service;
import java.util.Set;
import io.hdstore.bootstrap.settings.Settings;
/** The processes behind the door of {@code hdstore demo --cluster}. */
final class DemoCluster implements AutoCloseable {
  static final List<String> NAMES = List.of("east", "west");

  private final LocalCluster cluster;
  private final Streams streams;

  DemoCluster(Path folder, Streams streams, Stop stop) {
    this.cluster = new LocalCluster(folder, stop.newLifecycle(), streams::notice);
    this.streams = streams;
  }

  /** Starts every other role, and then the door in this process. */
  Service start(Path folder, Settings settings) throws IOException {
    streams.tell("Starting a DMS, a proxy and two storage clusters");
    cluster.start("dms", "", "dms", Map.of());
    cluster.start("proxy", "", "proxy", Map.of());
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
    streams.result("%-20s%s".formatted(Ports.PROXY, cluster.member("proxy").url(Ports.PROXY)));
    streams.result("\nBehind this door:");
    for (ChildProcess member : cluster.members()) {
      streams.result(
          "  %-18sprocess %-8s %s/health"
              .formatted(member.name(), member.handle().pid(), member.url(Door.HEALTH.title())));
    }
  }

  @Override
  public void close() {
    cluster.close();
  }
}
