package io.hdstore.adapters.dms;

import io.hdstore.application.access.MemoryUserStore;
import io.hdstore.application.membership.Dms;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Roll;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Administers the DMS of a folder: through the service if that is running, and otherwise on its
 * files. The right to read the authority's key is the right to do so.
 */
public final class DmsAdmin implements AutoCloseable {
  private final Authority authority;
  private final Call.Line line;
  private final Runnable closing;

  private DmsAdmin(Authority authority, Call.Line line, Runnable closing) {
    this.authority = authority;
    this.line = line;
    this.closing = closing;
  }

  /** Whether the folder is a DMS's. */
  public static boolean governs(Path folder) {
    return DmsFolder.exists(folder);
  }

  /** Whether the folder is that of a member whose DMS is elsewhere. */
  public static boolean isGovernedElsewhere(Path folder) {
    return !governs(folder) && Files.exists(folder.resolve("hdstore.member.state"));
  }

  /** Makes the folder a DMS's, if it is not yet one. */
  public static DmsAdmin open(Path folder) {
    InstantSource clock = InstantSource.system();
    DmsFolder held = DmsFolder.tryHold(folder).orElse(null);
    if (held == null) {
      return remote(folder, clock.instant());
    }
    try {
      Authority authority = held.authority(clock.instant());
      Dms dms =
          new Dms(
              held, new MemoryUserStore(), Map::of, authority.credential().fingerprint(), clock);
      return new DmsAdmin(
          authority, new DmsApi(dms, authority, clock).lineFor(DmsServer.SELF), held::close);
    } catch (RuntimeException failure) {
      held.close();
      throw failure;
    }
  }

  private static DmsAdmin remote(Path folder, Instant now) {
    String endpoint = DmsFolder.endpoint(folder).read();
    if (endpoint == null) {
      throw new HdException(
          ErrorCode.FOLDER_IN_USE,
          "The DMS on " + folder + " is starting, or another command has it. Try again");
    }
    Authority authority = DmsFolder.authority(folder);
    ClusterTls tls = ClusterTls.of(DmsServer.credential(authority, Authority.newKeys(), now));
    DmsClient client =
        new DmsClient(
            URI.create(endpoint),
            tls.trustManager(Role.DMS).context(tls.keyManager()),
            Map.of(),
            null,
            DmsClient.TIMEOUT);
    return new DmsAdmin(authority, client, client::close);
  }

  public X509Certificate authority() {
    return authority.certificate();
  }

  public String issueToken(Set<Role> roles, String cluster, Duration life, int uses) {
    return line.call(Call.ISSUE, new Call.Terms(roles, cluster, life.toSeconds(), uses)).text();
  }

  public List<Roll.Invitation> tokens() {
    return line.call(Call.OVERVIEW, new Call.Nothing()).tokens();
  }

  public void withdrawToken(String id) {
    line.call(Call.WITHDRAW, new Call.Text(id));
  }

  public List<Dms.Listing> members() {
    return line.call(Call.OVERVIEW, new Call.Nothing()).members();
  }

  public List<Schema> datasets() {
    return line.call(Call.OVERVIEW, new Call.Nothing()).datasets();
  }

  public void revoke(String name) {
    line.call(Call.REVOKE, new Call.Text(name));
  }

  public void remove(String name) {
    line.call(Call.REMOVE, new Call.Text(name));
  }

  /** Returns once every member that is up has the users and policies as the folder has them. */
  public void publishAccess() {
    line.call(Call.PUBLISH, new Call.Nothing());
  }

  @Override
  public void close() {
    closing.run();
  }
}
