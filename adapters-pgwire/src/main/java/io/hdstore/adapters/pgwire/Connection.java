package io.hdstore.adapters.pgwire;

import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Verifier;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** One client, from its first byte until either side hangs up. */
final class Connection {
  private static final int AUTHENTICATED = 0;
  private static final Duration LOGIN_CHECK = Duration.ofSeconds(1);

  /** What drivers read to choose their SQL and their formats. */
  private static final Map<String, String> SERVER_PARAMETERS =
      Map.of(
          "server_version", "16.0",
          "server_encoding", "UTF8",
          "client_encoding", "UTF8",
          "DateStyle", "ISO, MDY",
          "IntervalStyle", "postgres",
          "integer_datetimes", "on",
          "standard_conforming_strings", "on",
          "is_superuser", "off");

  private final ClientSocket socket;
  private final Sessions sessions;
  private final PostgresSettings settings;
  private final MessageReader messages;
  private final Replies replies;
  private final RunningQuery running = new RunningQuery();
  private final long accepted = System.nanoTime();
  private volatile boolean loggedIn;
  private volatile BooleanSupplier isWelcome = () -> true;
  private long welcomed = accepted;

  Connection(ClientSocket socket, Sessions sessions, PostgresSettings settings) {
    this.socket = socket;
    this.sessions = sessions;
    this.settings = settings;
    this.messages = new MessageReader(socket, settings.maxMessageBytes());
    this.replies = new Replies(socket);
  }

  void run() {
    try {
      socket.tune();
      switch (Startup.read(messages, replies, this::encrypt)) {
        case Startup.Cancel cancel -> sessions.cancel(cancel.key());
        case Startup.Login login -> logIn(login);
      }
    } catch (IOException gone) {
      PostgresServer.LOG.log(System.Logger.Level.DEBUG, "A PostgreSQL client has gone", gone);
    } catch (RuntimeException failure) {
      refuse(WireError.of(failure));
    } finally {
      socket.close();
    }
  }

  /** Tells the client why, and hangs up. */
  void refuse(WireError reason) {
    try (socket) {
      replies.fatal(reason);
    } catch (IOException gone) {
      PostgresServer.LOG.log(System.Logger.Level.DEBUG, "A refused client has gone", gone);
    }
  }

  /**
   * Ends the connection if its client has left, is too slow or has lost its login. Called from
   * another thread.
   */
  void watch(Duration interval) {
    boolean lost =
        loggedIn
            ? socket.isStalled(settings.stallTimeout())
                || socket.isDeserted(interval)
                || hasLapsed()
            : System.nanoTime() - accepted > settings.startupTimeout().toNanos();
    if (lost) {
      abort();
    }
  }

  /** Hangs up and stops the query. Called from another thread. */
  void abort() {
    socket.close();
    running.abandon();
  }

  private boolean hasLapsed() {
    if (System.nanoTime() - welcomed < LOGIN_CHECK.toNanos()) {
      return false;
    }
    welcomed = System.nanoTime();
    try {
      return !isWelcome.getAsBoolean();
    } catch (HdException usersUnknown) {
      return true;
    }
  }

  private boolean encrypt() throws IOException {
    if (settings.tls() == null) {
      return false;
    }
    socket.startTls(settings.tls());
    return true;
  }

  /** Returns the test of whether the client would still be let in. */
  private BooleanSupplier authenticate(String user) throws IOException {
    Gate gate = settings.gate();
    if (settings.tls() != null && gate.isExposed() && !socket.isEncrypted()) {
      throw new WireError(
          WireError.NO_USER, "This server needs TLS. Connect with sslmode=verify-full");
    }
    if (!gate.asks()) {
      return () -> !gate.asks();
    }
    InetAddress peer = socket.peer();
    Verifier proven =
        Scram.authenticate(
            gate.expected(user),
            check -> sessions.throttle().attempt(peer, user, check),
            messages,
            replies);
    return () -> gate.expected(user).verifiers().contains(proven);
  }

  private void logIn(Startup.Login login) throws IOException {
    isWelcome = authenticate(login.user());
    replies.authentication(AUTHENTICATED, "");
    login.checkDatabase();
    SqlSession session = sessions.open(login.user());
    Sessions.Key key = sessions.newKey(session);
    try (session) {
      sessions.admit(key, running);
      loggedIn = true;
      login.applySettings(session);
      SERVER_PARAMETERS.forEach(replies::parameterStatus);
      replies.parameterStatus("session_authorization", login.user());
      replies.parameterStatus("application_name", login.applicationName());
      replies.backendKey(key);
      new Conversation(session, login, messages, replies, running).run();
    } finally {
      sessions.release(key);
    }
  }
}
