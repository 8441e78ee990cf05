package io.hdstore.adapters.duckdb.sql.geo;

import io.hdstore.adapters.duckdb.sql.runtime.AddressLabels;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The operator's files. Each is read when a statement first needs it, and again once it changes.
 */
public final class GeoFiles {
  public static final String SETTING = "HD_GEOIP_FILES";

  private final List<Path> paths;
  private final Map<Path, GeoFile> read = new ConcurrentHashMap<>();

  public GeoFiles(List<Path> paths) {
    this.paths = List.copyOf(paths);
  }

  /** Asks the files in turn, and keeps to their present editions. */
  public AddressLabels.Labeller labeller(GeoFact fact) {
    List<GeoFile> files =
        paths.stream()
            .map(path -> read.compute(path, GeoFile::current))
            .filter(file -> file.facts().contains(fact))
            .toList();
    if (files.isEmpty()) {
      throw new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT,
          "%s needs a file in MaxMind's format that has this fact, and %s names none"
              .formatted(fact.name().toLowerCase(Locale.ROOT), SETTING));
    }
    return address -> {
      for (GeoFile file : files) {
        String text = file.find(fact, address);
        if (text != null) {
          return Value.of(text);
        }
      }
      return null;
    };
  }
}
