package io.hdstore.adapters.dms;

import io.hdstore.application.membership.Deployment;
import io.hdstore.application.membership.Dms;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Roll;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Pem;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers each {@link Call}, and says which roles may make it. */
final class DmsApi {
  static final Duration LONG_POLL = Duration.ofSeconds(15);
  private static final Pattern HOST = Pattern.compile("[A-Za-z0-9_.:%-]{0,253}");

  private final Dms dms;
  private final Authority authority;
  private final InstantSource clock;
  private final Map<String, BiFunction<@Nullable Peer, String, Object>> routes = new HashMap<>();

  DmsApi(Dms dms, Authority authority, InstantSource clock) {
    this.dms = dms;
    this.authority = authority;
    this.clock = clock;
    routes.put(Call.REGISTER.name(), (_, body) -> register(parse(Call.REGISTER, body)));
    answer(Call.WATCH, this::watch, Role.values());
    perform(Call.LEAVE, (peer, _) -> dms.leave(peer), Role.values());
    perform(
        Call.ANNOUNCE,
        (peer, at) -> dms.announce(peer, at.folder(), checked(at.host()), at.ports()),
        Role.values());
    perform(Call.CREATE, (_, schema) -> dms.createDataset(schema), Role.PROXY, Role.CLIENT);
    perform(Call.BEGIN, (_, change) -> dms.begin(change), Role.PROXY, Role.CLIENT);
    answer(Call.CHANGE, (_, change) -> dms.change(change), Role.PROXY, Role.CLIENT);
    perform(Call.ADOPT, (peer, schema) -> dms.adopt(peer.cluster(), List.of(schema)), Role.STORAGE);
    perform(Call.ADMIT, this::admit, Role.CONTROLLER);
    answer(Call.ISSUE, (_, terms) -> issue(terms), Role.DMS);
    answer(Call.OVERVIEW, (_, _) -> overview(), Role.DMS);
    perform(Call.WITHDRAW, (_, id) -> dms.withdrawToken(id.text()), Role.DMS);
    perform(Call.REVOKE, (_, name) -> dms.revoke(name.text()), Role.DMS);
    perform(Call.REMOVE, (_, name) -> dms.remove(name.text()), Role.DMS);
    perform(Call.PUBLISH, (_, _) -> publish(), Role.DMS);
  }

  Object handle(String name, @Nullable Peer peer, String body) {
    var route = routes.get(name);
    if (route == null) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "The DMS has no such call");
    }
    return route.apply(peer, body);
  }

  /** For a caller in this process. */
  Call.Line lineFor(@Nullable Peer peer) {
    return new Call.Line() {
      @Override
      public <Q, A> A call(Call<Q, A> call, Q request) {
        return call.answer()
            .cast(handle(call.name(), peer, Json.write(Objects.requireNonNull(request))));
      }
    };
  }

  private Call.Issued register(Call.Registration asked) {
    if (Stream.of(
            asked.name(),
            asked.request(),
            asked.folder(),
            asked.roles(),
            asked.cluster(),
            asked.host())
        .anyMatch(Objects::isNull)) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "Only a registration's token may be null");
    }
    String host = checked(asked.host());
    PublicKey key = SigningRequests.provenKey(asked.request());
    var applicant =
        new Roll.Applicant(
            asked.name(),
            Base64.getEncoder().encodeToString(key.getEncoded()),
            asked.folder(),
            asked.roles(),
            asked.cluster());
    X509Certificate issued =
        authority.issue(
            dms.register(applicant, asked.token()),
            host,
            key,
            clock.instant(),
            Authority.MEMBER_LIFETIME);
    return new Call.Issued(Pem.of(issued), Pem.of(authority.certificate()));
  }

  private Call.News watch(Peer peer, Call.Watch watch) {
    Deployment state = dms.watch(peer, watch.version(), watch.waits() ? LONG_POLL : Duration.ZERO);
    return new Call.News(state.version() == watch.version() ? null : state);
  }

  private void admit(Peer peer, Call.Commit commit) {
    WriteRequest write =
        commit.broadcast()
            ? WriteRequest.broadcast(commit.dataset(), null)
            : WriteRequest.of(commit.dataset(), null);
    dms.admitWrite(peer.cluster(), write.among(commit.clusters()));
  }

  private Call.Text issue(Call.Terms terms) {
    if (terms.roles().contains(Role.DMS)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "A deployment has one DMS, and no token gives that role");
    }
    return new Call.Text(
        dms.issueToken(
            terms.roles(), terms.cluster(), Duration.ofSeconds(terms.seconds()), terms.uses()));
  }

  private Call.Overview overview() {
    return new Call.Overview(
        dms.members(),
        dms.tokens(),
        dms.deployment().datasets().stream().map(Deployment.Dataset::schema).toList());
  }

  private void publish() {
    dms.publishAccess();
    dms.awaitFollowers();
  }

  private <Q> void perform(Call<Q, Call.Nothing> call, BiConsumer<Peer, Q> action, Role... roles) {
    answer(
        call,
        (peer, request) -> {
          action.accept(peer, request);
          return new Call.Nothing();
        },
        roles);
  }

  private <Q, A> void answer(Call<Q, A> call, BiFunction<Peer, Q, A> action, Role... roles) {
    routes.put(
        call.name(),
        (peer, body) -> {
          if (peer == null) {
            throw new HdException(
                ErrorCode.UNAUTHENTICATED, "This takes a certificate from the DMS");
          }
          return action.apply(peer.require(roles), parse(call, body));
        });
  }

  private static <Q> Q parse(Call<Q, ?> call, String body) {
    return Json.read(body, call.request(), ErrorCode.INVALID_REQUEST, "the request");
  }

  private static String checked(String host) {
    if (!HOST.matcher(host).matches()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "A member's host must be a host name or an address");
    }
    return host;
  }
}
