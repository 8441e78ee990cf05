package io.hdstore.bootstrap.cluster;

import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.PrivateFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** How a member's folder was last served, so that the next start needs no options or settings. */
record LastStart(Set<Role> roles, URI dms) {
  static Optional<LastStart> of(Path folder) {
    PrivateFile file = file(folder);
    try {
      return Optional.ofNullable(Files.exists(file.path()) ? file.read() : null)
          .map(text -> text.strip().split("\\s+", -1))
          .map(words -> new LastStart(Role.listed(words[0]), URI.create(words[1])));
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw new HdException(
          ErrorCode.DAMAGED_FILE, file.path() + " must hold the roles and the DMS's endpoint");
    }
  }

  void keep(Path folder) {
    file(folder).replace(Role.labels(roles) + "\n" + dms + "\n");
  }

  private static PrivateFile file(Path folder) {
    return new PrivateFile(folder.resolve("hdstore.roles"));
  }
}
