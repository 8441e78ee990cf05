package io.hdstore.bootstrap.command;

import io.hdstore.adapters.collector.CollectorSettings;
import io.hdstore.adapters.kafka.Feed;
import io.hdstore.adapters.kafka.KafkaSettings;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.service.Endpoint;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.Binding;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.SettingNames;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore serve}. */
final class ServeCommand extends HdCommand {
  private static final CommandOption ROLES =
      option("roles", "Joins a cluster as any of dms,proxy,controller,storage,filter,sql");
  private static final CommandOption SDK = flag("sdk", "Also takes SDK programs, on port 6986");
  private static final CommandOption COLLECT =
      flag("collect", "Also collects NetFlow, IPFIX and sFlow into ipflow");

  ServeCommand(Environment environment) {
    super(
        environment,
        "serve",
        "",
        "Runs the service on a data folder",
        "HD_SQL_PGWIRE_ADDRESS=:5433 hdstore serve --data /var/lib/hdstore",
        ROLES,
        SDK,
        COLLECT,
        Targets.DATA);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    for (String name : SettingNames.unknownIn(settings.variables())) {
      streams.notice(name + " is not a setting of hdstore, and has no effect");
    }
    Path folder = targets.folder(invocation);
    Casting casting =
        Casting.of(
            folder,
            settings.cluster(),
            invocation.option(ROLES),
            invocation.option(SDK).isPresent());
    boolean isDoor = casting.has(Role.SQL);
    if (!isDoor && invocation.option(COLLECT).isPresent()) {
      throw new UsageException("--collect needs the role sql");
    }
    Optional<KafkaSettings> kafka = settings.kafka();
    if (!isDoor && kafka.isPresent()) {
      throw new UsageException("HD_KAFKA_TOPICS needs the role sql");
    }
    List<Binding> bindings =
        settings.bindings().stream().filter(each -> isDoor || each.door() == Door.HEALTH).toList();
    CollectorSettings collecting =
        invocation.option(COLLECT).isPresent() ? settings.collector(folder) : null;
    try (Service service =
        targets.whenFree(
            folder,
            contact -> {
              throw new HdException(
                  ErrorCode.FOLDER_IN_USE, "A service is already running on " + folder);
            },
            () -> new Service(folder, settings, casting))) {
      List<InetSocketAddress> udp = collecting == null ? List.of() : service.collect(collecting);
      kafka.ifPresent(service::consume);
      // Several members may share a machine, and only a door's ports are known to users.
      service.listen(bindings, isDoor ? Service.TakenPort.FAIL : Service.TakenPort.MOVE_IF_DEFAULT);
      service.notices().forEach(streams::notice);
      if (!service.endpoints().isEmpty()) {
        streams.result(describe(service.endpoints()));
      }
      for (Map.Entry<String, String> listener : service.roleAddresses().entrySet()) {
        streams.result("%-20s%s".formatted(listener.getKey(), listener.getValue()));
      }
      for (InetSocketAddress address : udp) {
        String host = address.getHostString();
        streams.result(
            "%-20sudp://%s:%s"
                .formatted(
                    "Flow collector",
                    host.contains(":") ? "[" + host + "]" : host,
                    address.getPort()));
      }
      for (Feed feed : kafka.map(KafkaSettings::feeds).orElse(List.of())) {
        streams.result("%-20s%s into %s".formatted("Kafka topic", feed.topic(), feed.dataset()));
      }
      streams.result("Ready, serving " + folder.toAbsolutePath());
      service.warmUp(settings);
      stop.awaitRequest();
    }
  }

  static String describe(List<Endpoint> endpoints) {
    return endpoints.stream()
        .map(
            endpoint ->
                "%-20s%s%s"
                    .formatted(
                        endpoint.door().title(),
                        endpoint.url(),
                        endpoint.address().getAddress().isAnyLocalAddress()
                            ? " and every other address"
                            : ""))
        .collect(Collectors.joining("\n"));
  }
}
