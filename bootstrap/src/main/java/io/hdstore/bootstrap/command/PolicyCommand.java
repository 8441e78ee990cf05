package io.hdstore.bootstrap.command;

import io.hdstore.adapters.dms.DmsAdmin;
import io.hdstore.adapters.dms.PolicyFile;
import io.hdstore.adapters.duckdb.sql.DuckDbEngine;
import io.hdstore.adapters.storage.UserFile;
import io.hdstore.application.policy.Grant;
import io.hdstore.application.policy.Policy;
import io.hdstore.application.policy.RowFilters;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore policy}. */
final class PolicyCommand extends HdCommand {
  private static final String ACTIONS = "set USER DATASET, clear USER [DATASET], or show [USER]";
  private static final CommandOption ALLOW =
      option("allow", "Any of read,write,change, or none (read)");
  private static final CommandOption WHERE =
      option("where", "A SQL condition on the rows that exist for the user");
  private static final CommandOption WINDOW =
      option("max-window", "The longest window of a scan, such as 7d");

  PolicyCommand(Environment environment) {
    super(
        environment,
        "policy",
        ACTIONS,
        "Limits what a user may do with a dataset, or with * for all others",
        "hdstore policy set ann ipflow --where \"vlan_in = 7\" --max-window 7d",
        ALLOW,
        WHERE,
        WINDOW,
        Targets.DATA);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    Path folder = targets.folder(invocation);
    DmsCommand.requireKeepsAccess(folder);
    PolicyFile policies = new PolicyFile(folder);
    List<String> words = invocation.arguments();
    if (!words.isEmpty() && words.getFirst().matches("show|clear")) {
      targets.requireFolder(invocation);
    }
    switch ((words.isEmpty() ? "" : words.getFirst()) + words.size()) {
      case "show1" -> show(policies.all());
      case "show2" -> show(Map.of(words.get(1), policies.of(new Identity(words.get(1)))));
      case "set3" -> {
        Grant grant = grant(invocation);
        check(invocation, folder, words.get(1), words.get(2), grant);
        change(
            folder,
            words.get(1),
            old -> Objects.requireNonNullElse(old, Policy.CLOSED).with(words.get(2), grant));
      }
      case "clear2" -> change(folder, words.get(1), _ -> null);
      case "clear3" ->
          change(folder, words.get(1), old -> old == null ? null : old.without(words.get(2)));
      default -> throw new UsageException("policy takes " + ACTIONS);
    }
  }

  private void change(Path folder, String user, UnaryOperator<@Nullable Policy> edit)
      throws IOException {
    PolicyFile policies = new PolicyFile(folder);
    policies.update(all -> all.compute(user, (_, old) -> edit.apply(old)));
    DmsCommand.publishAccess(folder);
    show(Map.of(user, policies.of(new Identity(user))));
    if (!new UserFile(folder).users().containsKey(user)) {
      streams.notice(
          "There is no user \"%s\" yet. \"hdstore user add\" adds one. While there is a policy, every listener asks for a login"
              .formatted(user));
    }
  }

  private static Grant grant(Invocation invocation) {
    Set<Grant.Right> rights = new HashSet<>();
    String allowed = invocation.option(ALLOW).orElse("read");
    for (String word : allowed.equals("none") ? new String[0] : allowed.split(",", -1)) {
      rights.add(
          Stream.of(Grant.Right.values())
              .filter(right -> right.label().equalsIgnoreCase(word.strip()))
              .findFirst()
              .orElseThrow(() -> invocation.bad(ALLOW, "any of read,write,change, or none")));
    }
    if (invocation.option(WHERE).filter(String::isBlank).isPresent()) {
      throw invocation.bad(WHERE, "a SQL condition");
    }
    long window =
        Amounts.parseAge(invocation.option(WINDOW).orElse("off"))
            .orElseThrow(() -> invocation.bad(WINDOW, Amounts.AGE));
    return new Grant(rights, invocation.option(WHERE).orElse(""), window);
  }

  private void check(Invocation invocation, Path folder, String user, String id, Grant grant)
      throws InterruptedException {
    if (user.equals(Identity.LOCAL.user())) {
      throw new UsageException("No policy binds \"local\", who owns the data folder");
    }
    if (!grant.filtersRows()) {
      return;
    }
    if (grant.allows(Grant.Right.CHANGE)) {
      throw new UsageException(
          "A change reaches rows that --where hides, so the two do not go together");
    }
    Schema dataset =
        Schema.find(datasets(invocation, folder), id)
            .orElseThrow(
                () ->
                    new HdException(
                        ErrorCode.UNKNOWN_DATASET,
                        "A row filter needs a dataset that exists, and there is none named " + id));
    try (var engine = new DuckDbEngine(SqlSettings.defaults(null), Runnable::run)) {
      new RowFilters(() -> engine, InstantSource.system())
          .compile(user, dataset, grant.rowFilter());
    }
  }

  private List<Schema> datasets(Invocation invocation, Path folder) throws InterruptedException {
    if (DmsAdmin.governs(folder)) {
      try (DmsAdmin dms = DmsAdmin.open(folder)) {
        return dms.datasets();
      }
    }
    try (Target target = targets.open(invocation)) {
      return target.datasets();
    }
  }

  private void show(Map<String, Policy> policies) throws IOException {
    for (var policy : new TreeMap<>(policies).entrySet()) {
      if (policy.getValue().grants().isEmpty()) {
        streams.result(policy.getKey() + ": no dataset");
      }
      for (var grant : new TreeMap<>(policy.getValue().grants()).entrySet()) {
        streams.result(
            "%s on %s: %s".formatted(policy.getKey(), grant.getKey(), describe(grant.getValue())));
      }
    }
  }

  private static String describe(Grant grant) {
    String rights =
        grant.rights().stream().sorted().map(Grant.Right::label).collect(Collectors.joining(","));
    return (rights.isEmpty() ? "none" : rights)
        + (grant.maxWindowSeconds() == 0
            ? ""
            : ", windows up to " + Amounts.age(grant.maxWindowSeconds()))
        + (grant.filtersRows() ? ", where " + grant.rowFilter() : "");
  }
}
