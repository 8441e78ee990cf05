package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.access.UserStore;
import io.hdstore.application.access.Users;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.access.ScramHasher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserFileTest extends UserStoreContract {
  @TempDir Path folder;

  @Override
  UserStore store() {
    return new UserFile(folder);
  }

  @Test
  void theFileIsPrivateAndHoldsNoSecret() throws IOException {
    Users users = new Users(store(), new ScramHasher());
    users.add("ann", "first password");
    String token = users.issueToken("ann");
    Path file = folder.resolve("hdstore.users");
    assertThat(Files.readString(file)).contains("ann").doesNotContain("first password", token);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ann", "hdstore users 1\nann 4096 short - -\n"})
  void aDamagedFileIsNeverTakenForNoUsers(String text) throws IOException {
    Files.writeString(folder.resolve("hdstore.users"), text);
    assertThatThrownBy(store()::users)
        .isInstanceOf(HdException.class)
        .hasMessageContaining("hdstore.users");
  }
}
