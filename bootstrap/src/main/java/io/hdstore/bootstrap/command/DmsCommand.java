package io.hdstore.bootstrap.command;

import io.hdstore.adapters.dms.DmsAdmin;
import io.hdstore.application.membership.Dms;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Roll;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore dms}. */
final class DmsCommand extends HdCommand {
  private static final String ACTIONS =
      "token, tokens, withdraw ID, nodes, revoke NAME, remove NAME, or authority";
  private static final CommandOption ROLES =
      option("roles", "The roles that a token gives, such as controller,storage");
  private static final CommandOption CLUSTER =
      option("cluster", "The storage cluster that it joins (main)");
  private static final CommandOption EXPIRES = option("expires", "How long it can be used (1h)");
  private static final CommandOption USES = option("uses", "How many members it admits (1)");

  private final Consent consent;

  DmsCommand(Environment environment) {
    super(
        environment,
        "dms",
        ACTIONS,
        "Manages a cluster's tokens and members, on its DMS's folder",
        "hdstore dms token --roles storage --cluster east --data /var/lib/hdstore",
        ROLES,
        CLUSTER,
        EXPIRES,
        USES,
        ChangeCommand.YES,
        Targets.DATA);
    this.consent = new Consent(streams, stop);
  }

  @Override
  void run(Invocation invocation) throws IOException {
    List<String> words = invocation.arguments();
    String action = words.isEmpty() ? "" : words.getFirst();
    if (words.size() != (action.matches("withdraw|revoke|remove") ? 2 : 1)) {
      throw new UsageException("dms takes " + ACTIONS);
    }
    Path folder = targets.folder(invocation);
    if (!DmsAdmin.governs(folder)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "%s is not a DMS's folder. \"hdstore serve --roles dms\" makes it one"
              .formatted(folder.toAbsolutePath()));
    }
    try (DmsAdmin dms = DmsAdmin.open(folder)) {
      switch (action) {
        case "token" -> streams.result(issue(invocation, dms));
        case "tokens" -> listTokens(dms);
        case "withdraw" -> dms.withdrawToken(words.getLast());
        case "nodes" -> listNodes(dms);
        case "revoke", "remove" -> expel(invocation, dms, action.equals("remove"), words.getLast());
        case "authority" -> streams.result(Pem.of(dms.authority()).strip());
        default -> throw new UsageException("dms takes " + ACTIONS);
      }
    }
  }

  private static String issue(Invocation invocation, DmsAdmin dms) {
    Set<Role> roles =
        Role.listed(
            invocation
                .option(ROLES)
                .orElseThrow(() -> new UsageException("A token needs --roles")));
    long seconds =
        Amounts.parseAge(invocation.option(EXPIRES).orElse("1h"))
            .filter(age -> age > 0 && age <= Duration.ofDays(366).toSeconds())
            .orElseThrow(() -> invocation.bad(EXPIRES, "an age of up to 1y, such as 30min or 7d"));
    String uses = invocation.option(USES).orElse("1");
    if (!uses.matches("[1-9]\\d{0,5}")) {
      throw invocation.bad(USES, "a number from 1 to 999999");
    }
    String cluster =
        roles.stream().anyMatch(Role::isInCluster) ? invocation.option(CLUSTER).orElse("main") : "";
    return dms.issueToken(roles, cluster, Duration.ofSeconds(seconds), Integer.parseInt(uses));
  }

  private void listTokens(DmsAdmin dms) throws IOException {
    for (Roll.Invitation token : dms.tokens()) {
      streams.result(
          "%s: %s, uses left %d, expires %s"
              .formatted(
                  token.id(),
                  place(token.roles(), token.cluster()),
                  token.usesLeft(),
                  token.expires().truncatedTo(ChronoUnit.SECONDS)));
    }
  }

  private void listNodes(DmsAdmin dms) throws IOException {
    for (Dms.Listing listing : dms.members()) {
      Member member = listing.member();
      String at = member.host().isEmpty() ? "" : " at " + member.host();
      streams.result(
          "%s: %s%s, %s"
              .formatted(
                  member.name(), place(member.roles(), member.cluster()), at, listing.state()));
    }
  }

  private void expel(Invocation invocation, DmsAdmin dms, boolean forgets, String name) {
    Member member =
        dms.members().stream()
            .map(Dms.Listing::member)
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new HdException(ErrorCode.INVALID_REQUEST, "There is no member named " + name));
    if (invocation.option(ChangeCommand.YES).isEmpty()) {
      String queries =
          forgets
              ? ", and queries would go without its records"
              : ", and queries would fail until it is removed";
      consent.require(
          "This would shut " + name + " out for good" + (member.has(Role.STORAGE) ? queries : ""),
          (forgets ? "Remove " : "Revoke ") + name + "?");
    }
    if (forgets) {
      dms.remove(name);
    } else {
      dms.revoke(name);
    }
    streams.tell((forgets ? "Removed " : "Revoked ") + name);
  }

  /** Users and policies are changed where they are kept, which in a cluster is the DMS's folder. */
  static void requireKeepsAccess(Path folder) {
    if (DmsAdmin.isGovernedElsewhere(folder)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          folder
              + " belongs to a cluster, whose users and policies are managed on the DMS's folder");
    }
  }

  /** Returns once a cluster's members have heard of a change to the users or the policies. */
  static void publishAccess(Path folder) {
    if (DmsAdmin.governs(folder)) {
      try (DmsAdmin dms = DmsAdmin.open(folder)) {
        dms.publishAccess();
      }
    }
  }

  private static String place(Set<Role> roles, String cluster) {
    return Role.labels(roles) + (cluster.isEmpty() ? "" : " in " + cluster);
  }
}
