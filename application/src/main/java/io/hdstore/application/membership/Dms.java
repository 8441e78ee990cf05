package io.hdstore.application.membership;

import io.hdstore.application.access.UserStore;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.policy.Policies;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Admits members, and keeps what they must agree on. A change is durable before anyone hears of it,
 * and has reached every member that is up when its call returns.
 */
public final class Dms {
  private static final Duration SETTLING = Duration.ofSeconds(4);

  private final DmsStore store;
  private final UserStore users;
  private final Policies policies;
  private final String fingerprint;
  private final InstantSource clock;
  private final Bulletin bulletin;
  private volatile Roll roll;

  /**
   * A member as an administrator sees it.
   *
   * @param state up, down or revoked
   */
  public record Listing(Member member, String state) {}

  /**
   * @param fingerprint that of the authority's certificate
   */
  public Dms(
      DmsStore store, UserStore users, Policies policies, String fingerprint, InstantSource clock) {
    DmsStore.State state = store.load();
    this.store = store;
    this.users = users;
    this.policies = policies;
    this.fingerprint = fingerprint;
    this.clock = clock;
    this.roll = state.roll();
    this.bulletin = new Bulletin(state.deployment(), clock);
    save(state.deployment().withAccess(users.users(), policies.all()), roll);
  }

  public Deployment deployment() {
    return bulletin.latest();
  }

  public UserStore users() {
    return users;
  }

  /** Tells members of any change that was made to the users or the policies. */
  public void publishAccess() {
    update(state -> state.withAccess(users.users(), policies.all()));
  }

  public void awaitFollowers() {
    bulletin.awaitFollowers();
  }

  public synchronized String issueToken(Set<Role> roles, String cluster, Duration life, int uses) {
    if (roles.isEmpty() || !life.isPositive() || uses < 1) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A token needs a role, some time to live and at least one use");
    }
    RegistrationToken token = RegistrationToken.draw(fingerprint);
    save(
        new Roll(roll.admissions(), tokens())
            .inviting(
                new Roll.Invitation(
                    token.hash(), roles, cluster, clock.instant().plus(life), uses)));
    return token.text();
  }

  /** Those that can still be used. */
  public List<Roll.Invitation> tokens() {
    return roll.withoutInvitations(each -> !clock.instant().isBefore(each.expires())).invitations();
  }

  public synchronized void withdrawToken(String id) {
    Roll rest = roll.withoutInvitations(each -> each.id().equals(id));
    if (rest.equals(roll)) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "There is no token with the ID " + id);
    }
    save(rest);
  }

  /**
   * Whom a certificate for the applicant's key names. A member's own key needs no token, so this
   * also renews, even after expiry, and is safe to repeat.
   */
  public synchronized Peer register(Roll.Applicant applicant, @Nullable String token) {
    Roll.Admission known =
        roll.admission(applicant.name())
            .filter(each -> each.key().equals(applicant.key()))
            .orElse(null);
    if (known != null) {
      known.requireFolder(applicant.folder());
      return requireCurrent(known.peer());
    }
    if (token == null) {
      throw new HdException(
          ErrorCode.UNAUTHENTICATED,
          "The DMS has no member "
              + applicant.name()
              + " with this key. Joining takes a registration token");
    }
    save(roll.admitting(applicant, RegistrationToken.parse(token), clock.instant()));
    return admission(applicant.name()).peer();
  }

  /** Enters the member in the topology, or gives it a new address there. */
  public void announce(Peer peer, String folder, String host, Map<Listener, Integer> ports) {
    Member member = new Member(peer.name(), peer.roles(), peer.cluster(), host, ports);
    publish(
        state -> {
          admission(requireCurrent(peer).name()).requireFolder(folder);
          return state.with(state.topology().with(member));
        });
  }

  /** Waits for a state other than the version that the member has, and has made durable. */
  public Deployment watch(Peer peer, long version, Duration wait) {
    Deployment state = bulletin.watch(requireCurrent(peer), version, wait);
    return state.shownTo(requireCurrent(peer));
  }

  public void leave(Peer peer) {
    bulletin.leave(peer);
  }

  /** In the order that they were admitted. */
  public List<Listing> members() {
    return roll.admissions().stream().map(each -> listing(each.peer(), deployment())).toList();
  }

  public void revoke(String name) {
    Peer peer = admission(name).peer();
    publish(
        state ->
            state
                .revoking(peer.id())
                .with(
                    state
                        .topology()
                        .member(peer.name())
                        .map(member -> state.topology().with(member.asRevoked()))
                        .orElse(state.topology())));
  }

  /** Revokes the member and forgets it. Queries then go without its records. */
  public void remove(String name) {
    synchronized (this) {
      Roll.Admission gone = admission(name);
      save(deployment().revoking(gone.peer().id()).without(gone.peer()), roll.without(gone));
    }
    awaitFollowers();
  }

  public void createDataset(Schema schema) {
    publish(state -> state.withSchema(schema));
  }

  /** Takes note of what a storage node held before it joined. */
  public void adopt(String cluster, List<Schema> stored) {
    stored.stream()
        .filter(schema -> !schema.holdsBroadcasts())
        .forEach(
            schema -> publish(state -> state.withWrite(cluster, WriteRequest.of(schema, null))));
  }

  /** As {@link Registry#begin} describes. */
  public void begin(DatasetChange change) {
    publish(state -> state.beginning(change));
  }

  public ChangeReport change(DatasetChange change) {
    ChangeReport report = deployment().report(change);
    publish(state -> state.after(change));
    return report;
  }

  /** As {@link Registry#admitWrite} describes. */
  public void admitWrite(String cluster, WriteRequest write) {
    if (!deployment().settled().contains(cluster)) {
      awaitControllers(cluster);
    }
    publish(state -> state.settling(cluster).withWrite(cluster, write));
  }

  private void awaitControllers(String cluster) {
    Deployment state = deployment();
    if (!state.topology().clusters().contains(cluster)) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE, "The cluster " + cluster + " has not joined");
    }
    Map<String, String> names = new HashMap<>();
    for (Member other : state.topology().having(Role.CONTROLLER)) {
      if (!other.revoked() && !other.cluster().equals(cluster)) {
        names.put(admission(other.name()).peer().id(), other.name());
      }
    }
    for (String id : bulletin.awaitHeard(names.keySet(), state.version(), SETTLING)) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE,
          "The new cluster %s takes no write until the controller %s has heard of it"
              .formatted(cluster, names.get(id)));
    }
  }

  private Listing listing(Peer peer, Deployment state) {
    return new Listing(
        state
            .topology()
            .member(peer.name())
            .orElse(new Member(peer.name(), peer.roles(), peer.cluster(), "", Map.of())),
        state.revoked().contains(peer.id())
            ? "revoked"
            : bulletin.isFollowedBy(peer) ? "up" : "down");
  }

  /** Fails if the member is revoked. */
  public Peer requireCurrent(Peer peer) {
    if (deployment().revoked().contains(peer.id())) {
      throw new HdException(
          ErrorCode.UNAUTHENTICATED, "The certificate of " + peer.name() + " is revoked");
    }
    return peer;
  }

  private Roll.Admission admission(String name) {
    return roll.admission(name)
        .orElseThrow(
            () -> new HdException(ErrorCode.INVALID_REQUEST, "There is no member named " + name));
  }

  private void publish(UnaryOperator<Deployment> change) {
    if (update(change)) {
      awaitFollowers();
    }
  }

  private synchronized boolean update(UnaryOperator<Deployment> change) {
    Deployment next = change.apply(deployment());
    boolean differs = !next.equals(deployment());
    if (differs) {
      save(next, roll);
    }
    return differs;
  }

  private void save(Roll next) {
    store.save(new DmsStore.State(deployment().withAccess(Map.of(), Map.of()), next));
    roll = next;
  }

  /**
   * Versions keep up with the clock, so they still rise after the DMS is restored from a backup.
   */
  private void save(Deployment next, Roll nextRoll) {
    Deployment numbered = next.numbered(Math.max(next.version() + 1, clock.millis()));
    store.save(new DmsStore.State(numbered.withAccess(Map.of(), Map.of()), nextRoll));
    roll = nextRoll;
    bulletin.post(numbered);
  }
}
