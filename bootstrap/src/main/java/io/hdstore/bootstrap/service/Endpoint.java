package io.hdstore.bootstrap.service;

import io.hdstore.bootstrap.settings.Door;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** Where a door listens. */
public record Endpoint(Door door, InetSocketAddress address, boolean encrypted) {
  /** A host by which this machine reaches the door. */
  public String host() {
    InetAddress host = address.getAddress();
    return host.isAnyLocalAddress() ? "127.0.0.1" : host.getHostAddress();
  }

  public int port() {
    return address.getPort();
  }

  public URI url() {
    String authority = (host().contains(":") ? "[" + host() + "]" : host()) + ":" + port();
    return URI.create(
        switch (door) {
          case PGWIRE -> "postgresql://" + authority + "/hd";
          case FLIGHTSQL -> (encrypted ? "grpc+tls://" : "grpc://") + authority;
          case HTTP, HEALTH -> (encrypted ? "https://" : "http://") + authority;
        });
  }
}
