package io.hdstore.adapters.dms;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.access.MemoryUserStore;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A DMS on loopback, and members that join it over HTTPS. */
final class Deployed implements AutoCloseable {
  final Path folder;
  private final Deque<Membership> members = new ArrayDeque<>();
  DmsServer server;

  Deployed(Path folder) {
    this.folder = folder;
    start(0);
  }

  static Schema dataset(String id, Field... more) {
    Field time = new Field(0, "time", ValueType.TIMESTAMP, false);
    return Schema.byTime(id, Stream.concat(Stream.of(time), Stream.of(more)).toList(), time);
  }

  static void await(BooleanSupplier condition) {
    long end = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - end).as("waited too long").isNegative();
      LockSupport.parkNanos(2_000_000);
    }
  }

  void start(int port) {
    server =
        DmsServer.start(
            folder.resolve("dms"),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
            new MemoryUserStore(),
            new PolicyFile(folder.resolve("dms")));
  }

  String token(String cluster, Role... roles) {
    return server.dms().issueToken(Set.of(roles), cluster, Duration.ofMinutes(5), 1);
  }

  Joining joining(String name, Role... roles) {
    return Joining.of(name, Set.of(roles)).endpoint(server.endpoint()).folder(folder.resolve(name));
  }

  Membership join(Joining joining) {
    members.push(Membership.join(joining));
    return members.peek();
  }

  Membership member(String name, String cluster, Role... roles) {
    Membership member = join(joining(name, roles).token(token(cluster, roles)));
    member.announce(Map.of(Listener.STORAGE, 1));
    return member;
  }

  @Override
  public void close() {
    members.forEach(Membership::close);
    server.close();
  }
}
