package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Trust;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;

/** A client for each peer that a process has written to, which is replaced when the peer moves. */
public final class WriteClients implements AutoCloseable {
  private final Transport transport;
  private final ClusterTls tls;
  private final Map<Key, Entry> clients = new HashMap<>();

  private record Key(String name, Target target) {}

  private record Entry(InetSocketAddress address, WriteClient client) {}

  public WriteClients(Transport transport, ClusterTls tls) {
    this.transport = transport;
    this.tls = tls;
  }

  /** Begins a write at the member's controller or storage node. */
  public Write toMember(Member member, Role role, WriteRequest request) {
    boolean controller = role == Role.CONTROLLER;
    int port = member.port(controller ? Listener.CONTROLLER_WRITES : Listener.STORAGE_WRITES);
    return client(
            new Key(member.name(), controller ? Target.CONTROLLER : Target.STORAGE),
            InetSocketAddress.createUnresolved(member.host(), port),
            tls.trustManager(member.name()))
        .beginWrite(request);
  }

  public Write toProxy(
      InetSocketAddress address, Map<String, String> headers, WriteRequest request) {
    return client(new Key("the proxy", Target.PROXY), address, tls.trustManager(Role.PROXY))
        .beginWrite(request, headers);
  }

  @Override
  public synchronized void close() {
    clients.values().forEach(entry -> entry.client().close());
  }

  private synchronized WriteClient client(Key key, InetSocketAddress address, Trust trust) {
    Entry known = clients.get(key);
    if (known != null && known.address().equals(address)) {
      return known.client();
    }
    if (known != null) {
      known.client().close();
    }
    var client =
        new WriteClient(
            transport, trust.context(tls.keyManager()), key.name(), address, key.target());
    clients.put(key, new Entry(address, client));
    return client;
  }
}
