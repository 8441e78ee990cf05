package io.hdstore.adapters.dms;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.io.StringReader;
import java.security.KeyPair;
import java.security.PublicKey;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

/** PKCS #10 requests, by which an applicant proves that it holds a key. */
final class SigningRequests {
  private SigningRequests() {}

  static String of(KeyPair keys) {
    String algorithm =
        keys.getPrivate().getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
    try {
      return Pem.block(
          "CERTIFICATE REQUEST",
          new JcaPKCS10CertificationRequestBuilder(new X500Principal("CN=member"), keys.getPublic())
              .build(new JcaContentSignerBuilder(algorithm).build(keys.getPrivate()))
              .getEncoded());
    } catch (IOException | OperatorCreationException failure) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "A member's key must be an EC or RSA key", failure);
    }
  }

  static PublicKey provenKey(String pem) {
    String refusal = "The certificate request is not PKCS #10 in PEM form, signed with its own key";
    try (PEMParser parser = new PEMParser(new StringReader(pem))) {
      if (parser.readObject() instanceof PKCS10CertificationRequest request) {
        PublicKey key =
            new JcaPEMKeyConverter()
                .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
                .getPublicKey(request.getSubjectPublicKeyInfo());
        if (request.isSignatureValid(new JcaContentVerifierProviderBuilder().build(key))) {
          return key;
        }
      }
    } catch (IOException
        | OperatorCreationException
        | PKCSException
        | IllegalStateException failure) {
      throw new HdException(ErrorCode.INVALID_REQUEST, refusal, failure);
    }
    throw new HdException(ErrorCode.INVALID_REQUEST, refusal);
  }
}
