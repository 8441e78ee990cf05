package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.dms.Membership;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.store.Store;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Credential;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a process's roles know of the whole: from the DMS, or for a process that is alone, from
 * itself.
 *
 * @param announcer tells the others where this process listens
 */
record Surroundings(
    ClusterTls tls,
    Peer self,
    Supplier<Topology> topology,
    Registry registry,
    Consumer<Map<Listener, Integer>> announcer) {
  private static final String KEY_FILE = "hdstore.sdk-authority.key";

  /** Its key is never stored, and lasts only as long as the process. */
  private static final Duration CERTIFICATE_LIFE = Duration.ofDays(3650);

  static Surroundings of(Membership member) {
    return new Surroundings(
        member.tls(), member.self(), member::topology, member.registry(), member::announce);
  }

  /** One process, with an authority of its own that it keeps in the folder. */
  static Surroundings alone(Path folder, String host, Store store) {
    String name = LocalRegistry.NAME;
    Peer self = new Peer(name, name, Casting.ALONE.roles(), name);
    Authority authority = authority(folder);
    KeyPair keys = Authority.newKeys();
    var chain =
        List.of(
            authority.issue(self, host, keys.getPublic(), Instant.now(), CERTIFICATE_LIFE),
            authority.certificate());
    Topology topology = Topology.of(new Member(name, self.roles(), name, host, Map.of()));
    return new Surroundings(
        ClusterTls.of(new Credential(keys.getPrivate(), chain)),
        self,
        () -> topology,
        new LocalRegistry(store),
        _ -> {});
  }

  private static Authority authority(Path folder) {
    PrivateFile file = new PrivateFile(folder.resolve(KEY_FILE));
    if (file.read() == null) {
      Credential made = Authority.create(Instant.now()).credential();
      file.replace(Pem.of(made.certificate()) + Pem.of(made.key()));
    }
    Credential own = credential(file.path(), file.path());
    new PrivateFile(folder.resolve(Roles.AUTHORITY_FILE))
        .replaceUnsealed(Pem.of(own.certificate()));
    return new Authority(own);
  }

  /** The key in one file, with the first certificate of each of the others. */
  static Credential credential(Path key, Path... chain) {
    return new Credential(
        Pem.keys(read(key), key.toString()).getPrivate(),
        Stream.of(chain).map(Surroundings::certificate).toList());
  }

  static X509Certificate certificate(Path file) {
    return Pem.certificate(read(file), file.toString());
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new PrivateFile(file).failed("read", e);
    }
  }
}
