package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.collector.Collector;
import io.hdstore.adapters.collector.CollectorSettings;
import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.adapters.collector.exporter.ExporterRules;
import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.value.Value;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The collector under damaged datagrams, floods and writes that fail. */
class CollectorLimitsTest {
  private static final Value.Address ROUTER = Value.Address.ipv4(1);
  private static final ExporterRules RULES =
      new ExporterRules(List.of(), List.of(), ExporterRules.DEFAULT_MAX_AGE);

  @TempDir Path folder;
  private final Exporters exporters = new Exporters(RULES);
  private final FlowBuffer buffer = new FlowBuffer(4096);
  private Consumer<Rows> check = _ -> {};
  private long nowMs = System.currentTimeMillis();

  @Test
  void whateverADamagedDatagramGivesFitsTheSchema() throws IOException {
    Random random = new Random(1);
    List<FlowCase> captures = FlowCase.all().stream().filter(FlowCase::isDatagrams).toList();
    try (Core core = Core.open(folder, Settings.defaults())) {
      check =
          rows -> {
            try (Write write = core.proxy().beginWrite(Identity.LOCAL, FlowDatasets.FLOWS, null)) {
              write.append(rows);
            }
          };
      for (FlowCase capture : captures) {
        for (Path file : capture.files()) {
          byte[] whole = Files.readAllBytes(file);
          for (int round = 0; round < 300; round++) {
            byte[] damaged =
                Arrays.copyOf(
                    whole, round % 5 == 0 ? random.nextInt(whole.length) + 1 : whole.length);
            for (int changes = random.nextInt(6); changes > 0; changes--) {
              damaged[random.nextInt(damaged.length)] =
                  (byte) (random.nextInt(3) == 0 ? -random.nextInt(2) : random.nextInt());
            }
            receive(ROUTER, 1, damaged);
          }
          receive(ROUTER, 1, whole);
        }
      }
      drain();
    }
    assertThat(total(ExporterCount.BAD_DATAGRAMS)).isGreaterThan(1000);
    assertThat(total(ExporterCount.FLOWS)).isGreaterThan(50_000);
  }

  @Test
  void aFloodOfSendersDoesNotCostARouterItsTemplates() {
    receive(ROUTER, 1, FlowMessage.of(9, 1, 4).template().record(1).bytes());
    byte[] template = FlowMessage.of(9, 1, 4).template().bytes();
    for (int sender = 2; sender < 12_000; sender++) {
      receive(Value.Address.ipv4(sender), 1, template);
    }
    receive(ROUTER, 1, FlowMessage.of(9, 1, 4).record(1).bytes());
    assertThat(exporters.tallies()).hasSize(10_001);
    assertThat(total(ExporterCount.FLOWS)).isEqualTo(2);
    assertThat(total(ExporterCount.DATAGRAMS)).isEqualTo(12_000);
  }

  @Test
  void anExportersTemplatesStreamsAndEarlyDataAreBounded() {
    for (int i = 0; i < 1500; i++) {
      receive(ROUTER, 2 + i, FlowMessage.of(9, 1, 4).template().bytes());
      receive(
          ROUTER,
          1,
          new FlowMessage(9, Map.of(256 + i, new int[] {1, 4})).template(256 + i).bytes());
    }
    var streams = exporters.takeUnsaved().get(ROUTER);
    assertThat(streams).hasSize(1024);
    assertThat(streams.getLast().templates()).hasSize(1024);

    byte[] early = FlowMessage.of(10, 96, 65_535).record(new byte[60_000]).bytes();
    for (int i = 0; i < 200; i++) {
      receive(ROUTER, 1, early);
    }
    receive(ROUTER, 1, FlowMessage.of(10, 96, 65_535).template().bytes());
    assertThat(total(ExporterCount.FLOWS)).isBetween(130L, 140L);
    assertThat(total(ExporterCount.UNDECODED_SETS)).isEqualTo(200 - total(ExporterCount.FLOWS));
  }

  @Test
  void earlyDataWaitsForAnHourAndNoLonger() {
    byte[] early = FlowMessage.of(9, 1, 4).record(1).bytes();
    receive(ROUTER, 1, early);
    nowMs++;
    receive(ROUTER, 1, early);

    exporters.settle(nowMs + Duration.ofHours(1).toMillis());
    receive(ROUTER, 1, FlowMessage.of(9, 1, 4).template().bytes());

    assertThat(total(ExporterCount.UNDECODED_SETS)).isEqualTo(1);
    assertThat(total(ExporterCount.FLOWS)).isEqualTo(1);
  }

  @Test
  void allExportersEarlyDataSharesABoundAndGivesItBack() {
    int size = 60_000;
    byte[] early = FlowMessage.of(10, 96, 65_535).record(new byte[size]).bytes();
    for (int round = 1; round <= 2; round++) {
      for (int i = 0; i < 1200; i++) {
        receive(Value.Address.ipv4(1 + i % 12), 1, early);
      }
      long held = round * 1200L - total(ExporterCount.UNDECODED_SETS);
      assertThat(held * size).isBetween(63L << 20, 64L << 20);
      exporters.settle(Long.MAX_VALUE);
    }
  }

  @Test
  void templatesPastAllExportersBoundCostThoseThatGaveNoFlow() {
    receive(ROUTER, 1, FlowMessage.of(9, 1, 4).template().record(1).bytes());
    int[] fields = IntStream.range(0, 2 * 512).map(i -> i % 2 == 0 ? 1000 + i : 4).toArray();
    byte[] large = FlowMessage.of(9, fields).template().bytes();
    int senders = 8000;
    for (int sender = 2; sender < senders; sender++) {
      receive(Value.Address.ipv4(sender), 1, large);
    }
    receive(ROUTER, 1, FlowMessage.of(9, 1, 4).record(1).bytes());

    assertThat(exporters.tallies()).hasSizeBetween(7500, 7800);
    assertThat(total(ExporterCount.FLOWS)).isEqualTo(2);
  }

  @Test
  void anOvertakenOrRepeatedDatagramAndARestartAreNoLoss() {
    for (long sequence : new long[] {100, 102, 101, 103, 103, 104, 0, 1, 2, 5}) {
      receive(ROUTER, 1, FlowMessage.of(9, 1, 4).sequence(sequence).bytes());
    }
    exporters.settle(0);
    assertThat(total(ExporterCount.SEQUENCE_GAPS)).isEqualTo(1);
    assertThat(total(ExporterCount.LOST_DATAGRAMS)).isEqualTo(2);
  }

  @Test
  void whileWritesFailFlowsWaitOrAreCountedAndNoneIsStoredTwice() throws Exception {
    AtomicBoolean failing = new AtomicBoolean(true);
    AtomicInteger failures = new AtomicInteger();
    FlowMessage thousand = FlowMessage.of(9, 1, 4).template();
    IntStream.range(0, 1000).forEach(thousand::record);
    byte[] datagram = thousand.bytes();
    var settings =
        new CollectorSettings(
            List.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)),
            RULES,
            folder.resolve("state"),
            1);
    PrometheusRegistry metrics = new PrometheusRegistry();
    try (Product product = new Product(folder.resolve("data"))) {
      Proxy unsure =
          Unsure.around(
              Proxy.class,
              product.core().proxy(),
              () -> failing.get() && failures.incrementAndGet() > 0);
      try (Collector collector =
              new Collector(settings, unsure, Identity.LOCAL, metrics, Clock.systemUTC());
          DatagramSocket socket = new DatagramSocket()) {
        for (int i = 0; i < 20; i++) {
          socket.send(
              new DatagramPacket(datagram, datagram.length, collector.addresses().getFirst()));
        }
        await().until(() -> failures.get() >= 4);
        failing.set(false);
      }
      long stored = product.api().count("ipflow");
      assertThat(stored).isBetween(8192L, 16_384L);
      assertThat(product.api().lines("SELECT flows, drops FROM exporters"))
          .containsExactly("20000," + (20_000 - stored));
    }
  }

  /** Lets a commit happen, and then reports that it failed. */
  private record Unsure(Object target, BooleanSupplier fails) implements InvocationHandler {
    static <T> T around(Class<T> type, T target, BooleanSupplier fails) {
      return type.cast(
          java.lang.reflect.Proxy.newProxyInstance(
              type.getClassLoader(), new Class<?>[] {type}, new Unsure(target, fails)));
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws Exception {
      Object result = method.invoke(target, arguments);
      if (method.getName().equals("commit") && fails.getAsBoolean()) {
        throw new HdException(ErrorCode.STORAGE_FAILED, "The acknowledgement was lost");
      }
      return result instanceof Write write ? around(Write.class, write, fails) : result;
    }
  }

  private void receive(Value.Address sender, int port, byte[] bytes) {
    byte[] data = Arrays.copyOf(bytes, bytes.length + Wire.SLACK);
    exporters.receive(
        sender,
        new Datagram(data, bytes.length, port, nowMs),
        () -> {
          if (buffer.room() == 0) {
            drain();
          }
          return buffer;
        });
  }

  private void drain() {
    buffer.rows().forEach(check);
    buffer.clear();
  }

  private long total(ExporterCount count) {
    return exporters.tallies().stream().mapToLong(tally -> tally.total(count)).sum();
  }
}
