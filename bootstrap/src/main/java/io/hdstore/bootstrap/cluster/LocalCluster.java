package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.dms.DmsAdmin;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.ClusterSettings.Port;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** A temporary cluster on loopback, whose members are child processes with free ports. */
public final class LocalCluster implements AutoCloseable {
  private final Path folder;
  private final QueryLifecycle lifecycle;
  private final Consumer<String> log;
  private final Map<String, ChildProcess> members = new LinkedHashMap<>();
  private @Nullable ChildProcess dms;

  /**
   * @param folder is removed when the cluster closes, and when this process dies
   * @param lifecycle stops the wait for members to start
   * @param log hears the members' warnings
   */
  public LocalCluster(Path folder, QueryLifecycle lifecycle, Consumer<String> log) {
    this.folder = folder;
    this.lifecycle = lifecycle;
    this.log = log;
  }

  /**
   * Starts a member, or starts one again, without waiting for it. The first has the role dms.
   *
   * @param cluster its storage cluster; empty if none of its roles is in one
   */
  public ChildProcess start(String name, String cluster, String roles, Map<String, String> more)
      throws IOException {
    Map<String, String> settings = new HashMap<>(more);
    settings(name, cluster, Role.listed(roles)).forEach(settings::putIfAbsent);
    for (Door door : Door.values()) {
      settings.putIfAbsent(door.variable("ADDRESS"), ":0");
    }
    var arguments = List.of("serve", "--roles", roles, "--data", folder(name).toString());
    ChildProcess member = new ChildProcess(name, folder, settings, arguments, log);
    members.put(name, member);
    if (dms == null) {
      dms = member;
    }
    return member;
  }

  /** The settings with which a member joins, for one that runs in this process too. */
  public Map<String, String> settings(String name, String cluster, Set<Role> roles) {
    Map<String, String> settings = new HashMap<>();
    Stream.of(Port.values()).forEach(port -> settings.put(port.variable(), "0"));
    settings.put(ReturnRoute.PORT, "0");
    settings.put(ClusterSettings.NAME, name);
    settings.put(ClusterSettings.CLUSTER, cluster);
    if (dms != null && !dms.name().equals(name) && !members.containsKey(name)) {
      URI endpoint = dms.awaitReady(lifecycle).url(Ports.DMS);
      settings.put(ClusterSettings.DMS_ENDPOINT, endpoint.toString());
      try (DmsAdmin admin = DmsAdmin.open(folder(dms.name()))) {
        settings.put(
            ClusterSettings.TOKEN, admin.issueToken(roles, cluster, Duration.ofHours(1), 1));
      }
    }
    return settings;
  }

  public void awaitReady() {
    members.values().forEach(member -> member.awaitReady(lifecycle));
  }

  public List<ChildProcess> members() {
    return List.copyOf(members.values());
  }

  public ChildProcess member(String name) {
    return Objects.requireNonNull(members.get(name));
  }

  public Path folder(String member) {
    return folder.resolve(member);
  }

  @Override
  public void close() {
    members.values().forEach(member -> member.handle().destroyForcibly());
    members.values().forEach(ChildProcess::close);
    FileSystemUtils.deleteRecursively(folder.toFile());
  }
}
