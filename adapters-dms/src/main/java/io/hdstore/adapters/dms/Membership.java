package io.hdstore.adapters.dms;

import io.hdstore.application.access.User;
import io.hdstore.application.access.UserStore;
import io.hdstore.application.membership.IndexKeeper;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.RetentionKeeper;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.policy.KnownSchemas;
import io.hdstore.application.policy.Policies;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.store.Store;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.tls.ClusterTls;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This process's place in a deployment. It follows the DMS, renews its certificate, and goes on
 * with the last state that it heard while the DMS is down.
 */
public final class Membership implements AutoCloseable {
  private final String host;
  private final Route route;
  private final Enrolment enrolment;
  private final Call.Line line;
  private final Follower follower;
  private final Registry registry;
  private final Chore following;
  private final List<Chore> chores = new CopyOnWriteArrayList<>();
  private final AtomicReference<Call.@Nullable Address> unannounced = new AtomicReference<>();
  private volatile boolean announcementFailed;

  Membership(Joining joining, Route route, InstantSource clock) {
    this.host = joining.host;
    this.route = route;
    try {
      enrolment = new Enrolment(joining, route, clock);
      unlessDown(enrolment::renewIfDue);
      line = route.open(enrolment.tls());
      follower = new Follower(line, enrolment.tls(), joining.folder);
      // With no state it would know of no users, and so let anyone in.
      if (follower.state().version() == 0) {
        follower.catchUp();
      } else {
        unlessDown(follower::catchUp);
      }
    } catch (RuntimeException failure) {
      route.close();
      throw failure;
    }
    registry = new DmsRegistry(line, follower);
    following = new Chore("dms-follower", Duration.ZERO, this::follow);
  }

  /** Registers, or resumes as the member that the folder holds. Only the first needs the DMS. */
  public static Membership join(Joining joining) {
    HttpsRoute route = new HttpsRoute(joining);
    Membership joined = new Membership(joining, route, InstantSource.system());
    route.remember();
    return joined;
  }

  public ClusterTls tls() {
    return enrolment.tls();
  }

  public Peer self() {
    return enrolment.self();
  }

  public Topology topology() {
    return follower.state().topology();
  }

  public Registry registry() {
    return registry;
  }

  /** Whether the DMS answered the last time that it was asked. */
  public boolean isConnected() {
    return follower.isConnected();
  }

  /** Runs the action after each change of state, before the DMS is told that it has been heard. */
  public void onChange(Runnable action) {
    follower.onChange(action);
  }

  /** The deployment's users, for the proxy and sql roles. */
  public UserStore users() {
    return new UserStore() {
      @Override
      public Map<String, User> users() {
        return follower.state().users();
      }

      @Override
      public void update(Consumer<Map<String, User>> change) {
        throw new HdException(ErrorCode.FORBIDDEN, "A cluster's users are managed at its DMS");
      }
    };
  }

  public Policies policies() {
    return () -> follower.state().policies();
  }

  /** The remote proxy, with schemas from the DMS as each user's policy shows them. */
  public Proxy withSchemas(Proxy remote) {
    return new KnownSchemas(remote, registry, policies());
  }

  /** Enters the topology with these ports: now, or as soon as the DMS is back. */
  public void announce(Map<Listener, Integer> ports) {
    unannounced.set(new Call.Address(enrolment.folderId(), host, ports));
    unlessDown(this::sendAddress);
    announcementFailed = unannounced.get() != null;
  }

  /** Tells the DMS of any datasets that a storage node held before it first announces itself. */
  public void adopt(List<Schema> stored) {
    if (topology().member(self().name()).isPresent()) {
      return;
    }
    for (Schema schema : stored) {
      if (!schema.holdsBroadcasts()) {
        line.call(Call.ADOPT, schema);
      }
    }
  }

  /** Keeps retentions and index settings on the node as the DMS has them, until this is closed. */
  public void keepRetention(StorageNode node, Store store) {
    RetentionKeeper keeper = new RetentionKeeper(node, store);
    chores.add(
        new Chore(
            "retention-keeper",
            Duration.ofMillis(250),
            () -> {
              // An old state could bring back a shorter retention.
              if (isConnected()) {
                keeper.reconcile(follower.state());
                new IndexKeeper(store).reconcile(follower.state());
              }
            }));
  }

  static void unlessDown(Runnable call) {
    try {
      call.run();
    } catch (HdException failure) {
      if (failure.code() != ErrorCode.UPSTREAM_UNAVAILABLE) {
        throw failure;
      }
    }
  }

  private void follow() {
    unlessDown(enrolment::renewIfDue);
    if (!follower.isConnected()) {
      follower.catchUp();
    }
    if (announcementFailed) {
      sendAddress();
      announcementFailed = false;
    }
    follower.follow();
  }

  private void sendAddress() {
    Call.Address address = unannounced.get();
    if (address != null) {
      line.call(Call.ANNOUNCE, address);
      unannounced.compareAndSet(address, null);
      follower.catchUp();
    }
  }

  @Override
  public void close() {
    chores.forEach(Chore::finish);
    boolean connected = isConnected();
    following.close();
    try {
      if (connected) {
        line.call(Call.LEAVE, new Call.Nothing());
      }
    } catch (HdException _) {
      // The DMS finds out by itself.
    } finally {
      route.close();
    }
  }
}
