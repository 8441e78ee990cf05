package io.hdstore.interchange.tls;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Base64;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Keys and certificates as PEM text. */
public final class Pem {
  private Pem() {}

  public static String of(X509Certificate certificate) {
    try {
      return block("CERTIFICATE", certificate.getEncoded());
    } catch (CertificateException failure) {
      throw new IllegalStateException(failure);
    }
  }

  public static String of(PrivateKey key) {
    return block("PRIVATE KEY", key.getEncoded());
  }

  public static String block(String label, byte[] content) {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
  }

  /**
   * The first certificate in the text.
   *
   * @param source where the text is from, for an error
   */
  public static X509Certificate certificate(String pem, String source) {
    try {
      byte[] bytes = fromFirstBlock(pem).getBytes(StandardCharsets.UTF_8);
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(bytes));
    } catch (CertificateException failure) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, source + " holds no certificate in PEM form", failure);
    }
  }

  /** The EC or RSA private key in the text, with the public key that follows from it. */
  public static KeyPair keys(String pem, String source) {
    String refusal = source + " holds no unencrypted EC or RSA private key in PEM form";
    try (PEMParser parser = new PEMParser(new StringReader(fromFirstBlock(pem)))) {
      for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
        Object content = block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block;
        if (content instanceof PrivateKeyInfo info) {
          return keys(info);
        }
      }
    } catch (IOException
        | GeneralSecurityException
        | IllegalArgumentException
        | IllegalStateException failure) {
      throw new HdException(ErrorCode.INVALID_REQUEST, refusal, failure);
    }
    throw new HdException(ErrorCode.INVALID_REQUEST, refusal);
  }

  private static KeyPair keys(PrivateKeyInfo info) throws IOException, GeneralSecurityException {
    PrivateKey key =
        new JcaPEMKeyConverter()
            .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
            .getPrivateKey(info);
    KeyFactory factory = KeyFactory.getInstance(key.getAlgorithm());
    if (key instanceof RSAPrivateCrtKey rsa) {
      return new KeyPair(
          factory.generatePublic(new RSAPublicKeySpec(rsa.getModulus(), rsa.getPublicExponent())),
          key);
    }
    if (key instanceof ECPrivateKey ec
        && PrivateKeyFactory.createKey(info) instanceof ECPrivateKeyParameters curve) {
      var point = curve.getParameters().getG().multiply(ec.getS()).normalize();
      ECPoint w =
          new ECPoint(
              point.getAffineXCoord().toBigInteger(), point.getAffineYCoord().toBigInteger());
      return new KeyPair(factory.generatePublic(new ECPublicKeySpec(w, ec.getParams())), key);
    }
    throw new GeneralSecurityException("The key is for " + key.getAlgorithm());
  }

  /** PEM allows any text before a block. */
  private static String fromFirstBlock(String pem) {
    return pem.substring(Math.max(0, pem.indexOf("-----BEGIN")));
  }
}
