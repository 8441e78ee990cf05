package io.hdstore.bootstrap.settings;

import java.util.List;
import java.util.regex.Pattern;

/** The names of all settings, by which a misspelt one is told. A test keeps them true. */
public final class SettingNames {
  private static final Pattern KNOWN =
      Pattern.compile(
          String.join(
              "|",
              "HD_(DATA_DIR|DATA_WAIT_MS|GEOIP_FILES|INDEX_CACHE_MB|TIME_INDEX_INTERVAL|USER)",
              "HD_(START_CACHE|WARM_UP|SQL_PUSHDOWN|SQL_SUMMARIES)_ENABLED",
              "HD_SQL_(DEFAULT_LOOKBACK_SEC|HTTP_MAX_UPLOAD_MB|MAX_ROWS)",
              "HD_SQL_QUERY_(MEMORY_MB|QOS|TIMEOUT_MS)",
              "HD_SQL_(FLIGHTSQL|HEALTH|HTTP|PGWIRE)_(ADDRESS|ENABLED|PASSWORD_FILE)",
              "HD_TLS_(CA|CERT|KEY)_FILE",
              "HD_GATEWAY_(NETWORKS|USER_HEADER)",
              "HD_COLLECT_(ADDRESSES|BUFFER_MB|MAX_AGE_DAYS|NETWORKS|SAMPLING_RATES)",
              "HD_KAFKA_(BROKERS|BUFFER_MB|DEAD_LETTER_TOPIC|GROUP|PROPERTIES_FILE|TOPICS)",
              "HD_S3_(CACHE_MB|TIMEOUT_MS|UPLOAD_INTERVAL_MS|URL)",
              "HD_(CLUSTER_BIND|CLUSTER_HOST|FILTER_MODE|NODE_NAME|STORAGE_CLUSTER)",
              "HD_(CONTROL|DMS|PROXY|WRITES)_PORT",
              "HD_DMS_(CA_FILE|CLIENT_CERT_FILE|CLIENT_KEY_FILE|ENDPOINT|TOKEN)",
              "HD_PROXY_(ENDPOINT|PASSWORD_FILE|TOKEN_FILE)",
              "FERMIHDI_DATA_(PLANE_SUBNET|RETURN_HOST|RETURN_PORT)"));

  private SettingNames() {}

  /** The variables that look like settings and are none. */
  public static List<String> unknownIn(Variables variables) {
    return variables.values().keySet().stream()
        .filter(name -> name.startsWith("HD_") || name.startsWith("FERMIHDI_"))
        .filter(KNOWN.asMatchPredicate().negate())
        .sorted()
        .toList();
  }
}
