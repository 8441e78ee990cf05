package io.hdstore.interchange.access;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import io.hdstore.application.access.Hasher;
import io.hdstore.application.access.Salt;
import io.hdstore.application.access.Verifier;
import java.util.Base64;

/** Hashes secrets as PostgreSQL does, so that one verifier serves every door. */
public final class ScramHasher implements Hasher {
  public static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;

  @Override
  public Verifier hash(String secret, Salt salt) {
    byte[] salted =
        ScramFunctions.saltedPassword(
            MECHANISM,
            StringPreparation.POSTGRESQL_PREPARATION,
            secret.toCharArray(),
            Base64.getDecoder().decode(salt.bytes()),
            salt.iterations());
    byte[] storedKey =
        ScramFunctions.storedKey(MECHANISM, ScramFunctions.clientKey(MECHANISM, salted));
    return new Verifier(
        Base64.getEncoder().encodeToString(storedKey),
        Base64.getEncoder().encodeToString(ScramFunctions.serverKey(MECHANISM, salted)));
  }
}
