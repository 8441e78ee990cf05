package io.hdstore.application.proxy;

/** Who is asking. */
public record Identity(String user) {
  /** Whoever runs a command on the data folder itself. */
  public static final Identity LOCAL = new Identity("local");
}
