package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a connection opens with: a wish for a session, or for another session's query to stop. */
sealed interface Startup {
  int PROTOCOL = 3 << 16;
  int CANCEL_REQUEST = 1234 << 16 | 5678;
  int TLS_REQUEST = 1234 << 16 | 5679;
  int GSS_REQUEST = 1234 << 16 | 5680;

  record Cancel(Sessions.Key key) implements Startup {}

  /**
   * @param parameters by their names in lower case
   */
  record Login(Map<String, String> parameters) implements Startup {
    private static final String DATABASE = "hd";
    private static final Pattern NAME = Pattern.compile("[a-z_][a-z0-9_.]*");
    private static final Pattern OPTION =
        Pattern.compile("\\G\\s*(?:-c\\s*|--)([^\\s=]+)=((?:[^\\s\\\\]|\\\\.)*+)\\s*");

    /** These say who connects, or how values are written, which the server alone decides. */
    private static final Set<String> NO_SETTINGS =
        Set.of("user", "database", "options", "client_encoding", "datestyle", "extra_float_digits");

    String user() {
      String user = parameters.getOrDefault("user", "");
      if (user.isEmpty()) {
        throw new WireError(WireError.NO_USER, "The startup message names no user");
      }
      return user;
    }

    String applicationName() {
      return parameters.getOrDefault("application_name", "");
    }

    void checkDatabase() {
      String database = parameters.getOrDefault("database", "");
      if (!database.isEmpty() && !database.equals(DATABASE)) {
        throw new WireError(
            WireError.UNKNOWN_DATABASE,
            "There is no database \"" + database + "\". Connect to \"" + DATABASE + "\"");
      }
    }

    /** Gives the session the settings that the client asks for, such as its time zone. */
    void applySettings(SqlSession session) {
      Map<String, String> settings = options();
      settings.putAll(parameters);
      settings.keySet().removeAll(NO_SETTINGS);
      settings.forEach(
          (name, value) -> {
            if (!NAME.matcher(name).matches()) {
              throw WireError.protocol("\"" + name + "\" is not the name of a setting");
            }
            String statement = "SET " + name + " = " + Quote.string(value);
            session.execute(statement, List.of(), new QueryLifecycle()).close();
          });
    }

    /** The settings in {@code options}, where libpq puts {@code -c name=value} from PGOPTIONS. */
    private Map<String, String> options() {
      String text = parameters.getOrDefault("options", "").strip();
      Map<String, String> options = new LinkedHashMap<>();
      int end = 0;
      for (Matcher option = OPTION.matcher(text); option.find(); end = option.end()) {
        options.put(
            option.group(1).toLowerCase(Locale.ROOT).replace('-', '_'),
            option.group(2).replaceAll("\\\\(.)", "$1"));
      }
      if (end < text.length()) {
        throw WireError.protocol(
            "Cannot read the option \"" + text.substring(end) + "\". Write -c name=value");
      }
      return options;
    }
  }

  /** The connection's answer to a wish for TLS. */
  interface Encryption {
    /** Agrees and begins, or returns false with nothing sent. */
    boolean begin() throws IOException;
  }

  /** Reads up to the startup message, and settles encryption and the protocol on the way. */
  static Startup read(MessageReader messages, Replies replies, Encryption tls) throws IOException {
    Set<Integer> unasked = new HashSet<>(Set.of(TLS_REQUEST, GSS_REQUEST));
    Message message = messages.nextStartup();
    int code = message.int32();
    while (unasked.remove(code)) {
      if (code != TLS_REQUEST || !tls.begin()) {
        replies.declineEncryption();
      }
      message = messages.nextStartup();
      code = message.int32();
    }
    if (code == CANCEL_REQUEST) {
      return new Cancel(new Sessions.Key(message.int32(), message.int32()));
    }
    if (code >>> 16 != PROTOCOL >>> 16) {
      throw new WireError(
          WireError.NOT_SUPPORTED,
          "The client speaks protocol " + (code >>> 16) + "." + (code & 0xffff) + ", not 3.0");
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    List<String> extensions = new ArrayList<>();
    for (String name = message.string(); !name.isEmpty(); name = message.string()) {
      String value = message.string();
      if (name.startsWith("_pq_.")) {
        extensions.add(name);
      } else {
        parameters.put(name.toLowerCase(Locale.ROOT), value);
      }
    }
    message.end();
    if (code != PROTOCOL || !extensions.isEmpty()) {
      replies.negotiateProtocol(PROTOCOL, extensions);
    }
    return new Login(parameters);
  }
}
