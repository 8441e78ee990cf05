package io.hdstore.application.membership;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Who has been admitted, and who may be. It never leaves the DMS but for an administrator. */
public record Roll(List<Admission> admissions, List<Invitation> invitations) {
  public static final Roll EMPTY = new Roll(List.of(), List.of());
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,62}");

  /**
   * A request for a certificate.
   *
   * @param key the public key, whose private key the applicant has proved to hold
   * @param folder drawn for the applicant's folder when that was first used
   * @param roles empty for all that the token gives
   * @param cluster empty for the token's
   */
  public record Applicant(
      String name, String key, String folder, Set<Role> roles, String cluster) {}

  public record Admission(Peer peer, String key, String folder) {
    /** An empty folder under an old name would answer queries without that node's rows. */
    void requireFolder(String offered) {
      if (peer.has(Role.STORAGE) && !folder.equals(offered)) {
        throw refusal(
            "The storage node %s joined with another data folder. Start it on that one, or remove it first"
                .formatted(peer.name()));
      }
    }
  }

  /** A registration token as it is kept. */
  public record Invitation(
      String hash, Set<Role> roles, String cluster, Instant expires, int usesLeft) {
    /** How an administrator names it. */
    public String id() {
      return hash.substring(0, 8);
    }
  }

  public Optional<Admission> admission(String name) {
    return admissions.stream()
        .filter(each -> each.peer().name().equalsIgnoreCase(name))
        .findFirst();
  }

  Roll inviting(Invitation invitation) {
    if (invitation.roles().stream().anyMatch(Role::isInCluster)) {
      requireName(invitation.cluster(), "storage cluster");
    }
    return new Roll(
        admissions, Stream.concat(invitations.stream(), Stream.of(invitation)).toList());
  }

  Roll withoutInvitations(Predicate<Invitation> unwanted) {
    return new Roll(admissions, invitations.stream().filter(unwanted.negate()).toList());
  }

  Roll without(Admission admission) {
    return new Roll(
        admissions.stream().filter(each -> !each.equals(admission)).toList(), invitations);
  }

  /** Admits a new member, and spends one use of its token. */
  Roll admitting(Applicant applicant, RegistrationToken token, Instant now) {
    String hash = token.hash();
    Invitation invitation =
        invitations.stream()
            .filter(each -> each.hash().equals(hash) && now.isBefore(each.expires()))
            .findFirst()
            .orElseThrow(
                () ->
                    new HdException(
                        ErrorCode.UNAUTHENTICATED,
                        "The registration token is unknown, used up or expired"));
    Admission admission =
        new Admission(peerFor(applicant, invitation), applicant.key(), applicant.folder());
    Roll rest =
        new Roll(Stream.concat(admissions.stream(), Stream.of(admission)).toList(), invitations)
            .withoutInvitations(invitation::equals);
    return invitation.usesLeft() == 1
        ? rest
        : rest.inviting(
            new Invitation(
                hash,
                invitation.roles(),
                invitation.cluster(),
                invitation.expires(),
                invitation.usesLeft() - 1));
  }

  private Peer peerFor(Applicant applicant, Invitation invitation) {
    requireName(applicant.name(), "member");
    if (admission(applicant.name()).isPresent()) {
      throw refusal(
          "There is a member named %s already. Start it on its own folder, choose another name, or remove it first"
              .formatted(applicant.name()));
    }
    Set<Role> roles = applicant.roles().isEmpty() ? invitation.roles() : applicant.roles();
    if (!invitation.roles().containsAll(roles)) {
      throw refusal(
          "The token is for the roles %s, not %s"
              .formatted(Role.labels(invitation.roles()), Role.labels(roles)));
    }
    String cluster = roles.stream().anyMatch(Role::isInCluster) ? invitation.cluster() : "";
    if (!cluster.isEmpty()
        && !applicant.cluster().isEmpty()
        && !applicant.cluster().equals(cluster)) {
      throw refusal(
          "The token is for the cluster %s, not %s".formatted(cluster, applicant.cluster()));
    }
    for (Admission other : admissions) {
      if (roles.contains(Role.CONTROLLER)
          && other.peer().has(Role.CONTROLLER)
          && other.peer().cluster().equals(cluster)) {
        throw refusal(
            "The cluster %s has the controller %s. Remove that one first"
                .formatted(cluster, other.peer().name()));
      }
    }
    return new Peer(applicant.name(), UUID.randomUUID().toString(), roles, cluster);
  }

  private static void requireName(String name, String of) {
    if (!NAME.matcher(name).matches()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "\"%s\" cannot name a %s. Use 1 to 63 letters, digits and the signs _.-"
              .formatted(name, of));
    }
  }

  private static HdException refusal(String message) {
    return new HdException(ErrorCode.FORBIDDEN, message);
  }
}
