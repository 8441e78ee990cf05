package io.hdstore.application.membership;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The members of a deployment. One that is down or revoked stays until an administrator removes it,
 * so that a query fails by its name and does not lose its rows.
 *
 * @param members in the order that they joined
 * @param clusters in the order that they joined. A cluster joins once it has a controller and a
 *     storage node, and leaves with its last storage node
 */
public record Topology(List<Member> members, List<String> clusters) {
  public static final Topology EMPTY = new Topology(List.of(), List.of());

  public Topology {
    members = List.copyOf(members);
    clusters = List.copyOf(clusters);
  }

  /** The topology in which these members joined one after the other. */
  public static Topology of(Member... members) {
    Topology topology = EMPTY;
    for (Member member : members) {
      topology = topology.with(member);
    }
    return topology;
  }

  public Optional<Member> member(String name) {
    return members.stream().filter(member -> member.name().equals(name)).findFirst();
  }

  public List<Member> having(Role role) {
    return members.stream().filter(member -> member.has(role)).toList();
  }

  /** Empty for one of {@link #clusters} only while its controller is being replaced. */
  public Optional<Member> controller(String cluster) {
    return in(cluster, Role.CONTROLLER).stream().findFirst();
  }

  /** In the order that they joined. */
  public List<Member> storageNodes(String cluster) {
    return in(cluster, Role.STORAGE);
  }

  public List<Member> in(String cluster, Role role) {
    return having(role).stream().filter(member -> member.cluster().equals(cluster)).toList();
  }

  /** Adds the member, or replaces the one of its name in its place. */
  public Topology with(Member member) {
    List<Member> all = new ArrayList<>(members);
    member(member.name())
        .ifPresentOrElse(old -> all.set(all.indexOf(old), member), () -> all.add(member));
    Topology next = new Topology(all, clusters);
    String cluster = member.cluster();
    if (clusters.contains(cluster)
        || next.controller(cluster).isEmpty()
        || next.storageNodes(cluster).isEmpty()) {
      return next;
    }
    return new Topology(all, Stream.concat(clusters.stream(), Stream.of(cluster)).toList());
  }

  public Topology without(String name) {
    Topology rest =
        new Topology(
            members.stream().filter(other -> !other.name().equals(name)).toList(), clusters);
    return new Topology(
        rest.members,
        clusters.stream().filter(each -> !rest.storageNodes(each).isEmpty()).toList());
  }
}
