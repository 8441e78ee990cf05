package io.hdstore.sdk.connection;

import io.hdstore.adapters.dms.Joining;
import io.hdstore.adapters.dms.Membership;
import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.interchange.tls.Pem;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connects as a member of the cluster, which calls the controllers itself and has no policy. */
public final class DirectConnector extends Connector<DirectConnector> {
  private final Map<String, UnaryOperator<Member>> moves = new HashMap<>();
  private String name = "";
  private @Nullable String token;
  private @Nullable Path folder;
  private @Nullable KeyPair keys;
  private List<String> only = List.of();

  DirectConnector(String dmsUrl) {
    super(dmsUrl);
  }

  /** The member's name, which no other may have. By default one is made up. */
  public DirectConnector name(String member) {
    name = member;
    return this;
  }

  /** A token that an administrator issued for the role {@code client}. */
  public DirectConnector registrationToken(String token) {
    this.token = token.strip();
    return this;
  }

  /** Keeps the registration, so that a later run needs no token. */
  public DirectConnector folder(Path folder) {
    this.folder = folder;
    return this;
  }

  /** Registers with this EC or RSA private key, instead of a new one. */
  public DirectConnector key(String pem) {
    keys = Pem.keys(pem, "The key's text");
    return this;
  }

  /** Reaches the cluster's controller here, whatever address it has announced. */
  public DirectConnector controllerAt(String cluster, String host, int port, int writePort) {
    var ports = Map.of(Listener.CONTROLLER, port, Listener.CONTROLLER_WRITES, writePort);
    moves.put(cluster, controller -> controller.at(host, ports));
    return this;
  }

  /** Reads and writes only these clusters, so that queries lack the records of any other. */
  public DirectConnector onlyClusters(String first, String... others) {
    only = Stream.concat(Stream.of(first), Stream.of(others)).distinct().toList();
    return this;
  }

  @Override
  public Connection connect() {
    Membership membership =
        Membership.join(
            Joining.of(name, Set.of(Role.CLIENT))
                .endpoint(url)
                .token(token)
                .folder(folder)
                .keys(keys)
                .headers(headers)
                .localAddress(controlPlane));
    Sockets sockets = new Sockets(membership.tls(), this);
    sockets.onClose(membership::close);
    return sockets.connect(_ -> link(membership, sockets));
  }

  @Override
  DirectConnector self() {
    return this;
  }

  private Link link(Membership membership, Sockets sockets) {
    DispatchClients clients = sockets.toControllers();
    Targets targets = new Targets(Map.copyOf(moves), only);
    targets.check(membership.topology());
    return new NetworkLink(
        new LocalProxy(
            membership.registry(), () -> targets.controllers(membership.topology(), clients)),
        new Identity(membership.self().name()),
        membership::topology,
        membership::isConnected,
        sockets);
  }
}
