package io.hdstore.bootstrap.settings;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.application.access.Credentials;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings of a process that is part of a cluster. */
public record ClusterSettings(Variables variables) {
  public static final String PROXY_ENDPOINT = "HD_PROXY_ENDPOINT";
  public static final String PROXY_TOKEN = "HD_PROXY_TOKEN_FILE";
  public static final String PROXY_PASSWORD = "HD_PROXY_PASSWORD_FILE";
  public static final String DMS_ENDPOINT = "HD_DMS_ENDPOINT";
  public static final String TOKEN = "HD_DMS_TOKEN";
  public static final String AUTHORITY = "HD_DMS_CA_FILE";
  public static final String CERTIFICATE = "HD_DMS_CLIENT_CERT_FILE";
  public static final String KEY = "HD_DMS_CLIENT_KEY_FILE";
  public static final String NAME = "HD_NODE_NAME";
  public static final String CLUSTER = "HD_STORAGE_CLUSTER";

  public static final String FILTER_MODE = "HD_FILTER_MODE";
  private static final String HOST = "HD_CLUSTER_HOST";
  private static final String BIND = "HD_CLUSTER_BIND";

  /** The ports that members listen on for each other. */
  public enum Port {
    DMS(6985),
    PROXY(Api.PORT),
    WRITES(6988),
    CONTROL(6990);

    private final int standard;

    Port(int standard) {
      this.standard = standard;
    }

    public String variable() {
      return "HD_" + name() + "_PORT";
    }
  }

  /** Ignoring one of these would answer from the local folder someone who expects a cluster. */
  public void refuse() {
    for (String name : List.of(PROXY_ENDPOINT, DMS_ENDPOINT, TOKEN, CERTIFICATE, KEY)) {
      if (has(name)) {
        throw new HdException(
            ErrorCode.INVALID_REQUEST,
            "Cannot use %s here: it makes \"hdstore serve --roles\" part of a cluster. Unset it, or name a door with --url"
                .formatted(name));
      }
    }
  }

  /** Whether the settings name a certificate or its key, in place of a token. */
  public boolean hasCertificate() {
    return has(CERTIFICATE) || has(KEY);
  }

  public boolean has(String name) {
    return text(name).isPresent();
  }

  public Optional<String> text(String name) {
    return variables.text(name);
  }

  public FilterVerdict.Mode filterMode() {
    String mode = text(FILTER_MODE).orElse("active");
    return Stream.of(FilterVerdict.Mode.values())
        .filter(known -> known.name().equalsIgnoreCase(mode))
        .findFirst()
        .orElseThrow(() -> variables.bad(FILTER_MODE, "off, passive or active"));
  }

  /** Where other members reach this one. */
  public String host() {
    String host = text(HOST).orElse("127.0.0.1");
    InetAddress address = new InetSocketAddress(host, 0).getAddress();
    if (address == null || address.isAnyLocalAddress()) {
      throw variables.bad(HOST, "a name or an address at which other members reach this machine");
    }
    return host;
  }

  public InetSocketAddress address(Port port) {
    var address =
        new InetSocketAddress(
            text(BIND).orElseGet(this::host),
            (int) variables.number(port.variable(), port.standard, 0, 65_535));
    if (address.isUnresolved()) {
      throw variables.bad(BIND, "an address or a name of this machine");
    }
    return address;
  }

  public Optional<URI> endpoint(String name) {
    return text(name)
        .map(
            text -> {
              if (!text.matches("https://([\\w.-]+|\\[[0-9A-Fa-f:.]+]):\\d{1,5}(/[\\w./-]*)?")
                  || URI.create(text).getHost() == null
                  || URI.create(text).getPort() > 65_535) {
                throw variables.bad(name, "https://HOST:PORT");
              }
              return URI.create(text);
            });
  }

  /** The path of the PEM file that the setting must name. */
  public Path file(String name) {
    return text(name)
        .map(Path::of)
        .filter(Files::isReadable)
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.INVALID_REQUEST, name + " must name a PEM file that can be read"));
  }

  /** Lets in at the proxy any name that is not a user's. */
  public Optional<String> proxyPassword() {
    return variables.password(PROXY_PASSWORD);
  }

  /** The token with which a door that has no certificate logs in to the proxy. */
  public Optional<Credentials> proxyToken() {
    return variables.password(PROXY_TOKEN).map(token -> new Credentials("", token));
  }
}
