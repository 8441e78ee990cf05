package io.hdstore.adapters.dms;

import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a process joins a deployment. A member that has joined before needs only its folder. */
public final class Joining {
  final String name;
  final Set<Role> roles;
  String cluster = "";
  String host = "127.0.0.1";
  Map<String, String> headers = Map.of();
  @Nullable URI endpoint;
  @Nullable String token;
  @Nullable Path folder;
  @Nullable KeyPair keys;
  @Nullable X509Certificate authority;
  @Nullable X509Certificate certificate;
  @Nullable InetAddress localAddress;

  private Joining(String name, Set<Role> roles) {
    this.name = name;
    this.roles = Set.copyOf(roles);
  }

  /**
   * @param name empty for the one that the folder has, or else a new one
   * @param roles those that it means to play, which its token must give
   */
  public static Joining of(String name, Set<Role> roles) {
    return new Joining(name, roles);
  }

  /** The storage cluster, which must be the token's. */
  public Joining cluster(String value) {
    cluster = value;
    return this;
  }

  /** Where other members reach this one. */
  public Joining host(String value) {
    host = value;
    return this;
  }

  public Joining endpoint(@Nullable URI value) {
    endpoint = value;
    return this;
  }

  public Joining token(@Nullable String value) {
    token = value;
    return this;
  }

  /** Where it keeps its key, its certificate and the last state that it heard. */
  public Joining folder(@Nullable Path value) {
    folder = value;
    return this;
  }

  /** A key that the caller holds, in place of a new one. */
  public Joining keys(@Nullable KeyPair value) {
    keys = value;
    return this;
  }

  /** Sent with each call to the DMS. */
  public Joining headers(Map<String, String> value) {
    headers = Map.copyOf(value);
    return this;
  }

  public Joining localAddress(@Nullable InetAddress value) {
    localAddress = value;
    return this;
  }

  /** PEM files: the authority's certificate, one that it has issued, and the member's key. */
  public Joining files(
      @Nullable Path authorityFile, @Nullable Path certificateFile, @Nullable Path keyFile) {
    if (certificateFile != null && (authorityFile == null || keyFile == null)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "The certificate "
              + certificateFile
              + " needs its key and the authority's certificate too");
    }
    authority =
        authorityFile == null
            ? null
            : Pem.certificate(read(authorityFile), authorityFile.toString());
    certificate =
        certificateFile == null
            ? null
            : Pem.certificate(read(certificateFile), certificateFile.toString());
    return keyFile == null ? this : keys(Pem.keys(read(keyFile), keyFile.toString()));
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException failure) {
      throw new PrivateFile(file).failed("read", failure);
    }
  }
}
