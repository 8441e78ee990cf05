package io.hdstore.bootstrap.settings;

/** The listeners of a service. Each has an address, a switch and a password file. */
public enum Door {
  PGWIRE("PostgreSQL", 5432),
  FLIGHTSQL("Arrow Flight SQL", 31337),
  HTTP("Console and API", 8081),
  HEALTH("Health and metrics", 8080);

  private final String title;
  private final int port;

  Door(String title, int port) {
    this.title = title;
    this.port = port;
  }

  public String title() {
    return title;
  }

  int defaultPort() {
    return port;
  }

  /** The name of one of this door's settings. */
  public String variable(String suffix) {
    return "HD_SQL_" + name() + "_" + suffix;
  }
}
