package io.hdstore.benchmarks.engine;

import io.hdstore.adapters.dms.DmsAdmin;
import io.hdstore.application.membership.Role;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Processes of hdstore on this machine that answer as one. */
public final class Deployment implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Duration GLANCE = Duration.ofMillis(500);
  private static final Duration IDLE = GLANCE.dividedBy(10);

  private final Hdstore hdstore;
  private final Workload workload;
  private final List<Hdstore.Server> processes = new ArrayList<>();
  private Hdstore.@Nullable Server door;
  private @Nullable Path dms;
  private int dmsPort;

  public Deployment(Hdstore hdstore, Workload workload) {
    this.hdstore = hdstore;
    this.workload = workload;
  }

  public void startAlone(Path data) throws IOException, InterruptedException {
    door = hdstore.serve(workload, data, _ -> {});
    processes.add(door);
  }

  /** Starts a member of one storage cluster. The first has the role dms. */
  public void start(String roles, Path data) throws IOException, InterruptedException {
    Map<String, String> settings = new HashMap<>();
    Stream.of("HD_PROXY_PORT", "HD_CONTROL_PORT", "HD_WRITES_PORT", "FERMIHDI_DATA_RETURN_PORT")
        .forEach(name -> settings.put(name, "0"));
    settings.put("HD_STORAGE_CLUSTER", "main");
    if (dms == null) {
      dms = data;
      dmsPort = ServerProcess.freePorts(1).getFirst();
      settings.put("HD_DMS_PORT", Integer.toString(dmsPort));
    } else {
      settings.put("HD_DMS_ENDPOINT", "https://" + ServerProcess.LOOPBACK + ":" + dmsPort);
      try (DmsAdmin admin = DmsAdmin.open(dms)) {
        settings.put("HD_DMS_TOKEN", admin.issueToken(Role.listed(roles), "main", PATIENCE, 1));
      }
    }
    Hdstore.Server member =
        hdstore.serve(
            workload,
            data,
            serve -> {
              serve.command().addAll(List.of("--roles", roles));
              serve.environment().putAll(settings);
            });
    processes.add(member);
    if (Role.listed(roles).contains(Role.SQL)) {
      door = member;
    }
  }

  /** Waits until the processes have warmed up, so that they take no cores from the queries. */
  public void awaitIdle() throws InterruptedException {
    for (long left = PATIENCE.dividedBy(GLANCE); left > 0; left--) {
      Duration before = cpu();
      Thread.sleep(GLANCE);
      if (cpu().minus(before).compareTo(IDLE) < 0) {
        return;
      }
    }
  }

  public Engine.Instance door() {
    return Objects.requireNonNull(door);
  }

  @Override
  public void close() {
    processes.reversed().forEach(Hdstore.Server::close);
  }

  private Duration cpu() {
    return processes.stream().map(Hdstore.Server::cpu).reduce(Duration.ZERO, Duration::plus);
  }
}
