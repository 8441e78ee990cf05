package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The whole service in this process, on free ports. */
final class Product implements AutoCloseable {
  private final Service service;
  private List<InetSocketAddress> collecting = List.of();

  Product(Path folder, String... namesAndValues) throws IOException {
    Settings settings = Settings.of(Fixtures.freePorts(namesAndValues));
    service = new Service(folder, settings);
    if (List.of(namesAndValues).contains("HD_COLLECT_ADDRESSES")) {
      collecting = service.collect(settings.collector(folder));
    }
    settings.kafka().ifPresent(service::consume);
    service.listen(settings.bindings(), Service.TakenPort.FAIL);
  }

  InetSocketAddress collector() {
    return collecting.getFirst();
  }

  Web api() {
    return web(Door.HTTP);
  }

  Web health() {
    return web(Door.HEALTH);
  }

  URI url(Door door) {
    return service.endpoints().stream()
        .filter(each -> each.door() == door)
        .findFirst()
        .orElseThrow()
        .url();
  }

  /**
   * Creates an empty dataset with the fields of events.json, and returns the path to its records.
   */
  String create(String dataset) throws Exception {
    String schema = Files.readString(Fixtures.SCHEMA).replace("events", dataset);
    assertThat(api().post("/v1/datasets", schema).statusCode()).isEqualTo(201);
    return "/v1/datasets/" + dataset + "/records";
  }

  @Override
  public void close() {
    service.close();
  }

  Core core() {
    return service.core();
  }

  private Web web(Door door) {
    return new Web(url(door));
  }
}
