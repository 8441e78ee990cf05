package io.hdstore.adapters.duckdb.sql.geo;

import com.maxmind.db.CHMCache;
import com.maxmind.db.InvalidNetworkException;
import com.maxmind.db.Networks;
import com.maxmind.db.Reader;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One edition of a file, in memory: a mapped file that is overwritten would fail its readers.
 *
 * @param facts those that its first records have
 */
record GeoFile(Path path, String edition, Reader reader, Set<GeoFact> facts) {
  private static final int SAMPLED_RECORDS = 10_000;

  /** The file as it is now, which is the earlier one unless it has changed. */
  static GeoFile current(Path path, @Nullable GeoFile earlier) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      String edition = file.fileKey() + " " + file.size() + " " + file.lastModifiedTime();
      if (earlier != null && earlier.edition.equals(edition)) {
        return earlier;
      }
      Reader reader = new Reader(path.toFile(), Reader.FileMode.MEMORY, new CHMCache());
      return new GeoFile(path, edition, reader, sampleFacts(reader));
    } catch (IOException | InvalidNetworkException | RuntimeException failure) {
      throw unreadable(path, failure);
    }
  }

  @Nullable String find(GeoFact fact, Value.Address address) {
    // The reader would take the first 32 bits of an IPv6 address for an IPv4 one.
    if (!address.isIpv4() && reader.getMetadata().ipVersion() == 4) {
      return null;
    }
    try {
      return fact.in(reader.get(InetAddress.getByAddress(address.bytes()), Map.class));
    } catch (IOException | RuntimeException failure) {
      throw unreadable(path, failure);
    }
  }

  private static Set<GeoFact> sampleFacts(Reader reader)
      throws IOException, InvalidNetworkException {
    Set<GeoFact> facts = EnumSet.noneOf(GeoFact.class);
    Networks<?> networks = reader.networks(Map.class);
    for (int seen = 0; seen < SAMPLED_RECORDS && networks.hasNext(); seen++) {
      Object record = networks.next().data();
      Stream.of(GeoFact.values()).filter(fact -> fact.in(record) != null).forEach(facts::add);
    }
    return facts;
  }

  private static HdException unreadable(Path path, Exception failure) {
    return new HdException(
        ErrorCode.STORAGE_FAILED,
        "Cannot read %s, which %s names: it is %s"
            .formatted(
                path.getFileName(),
                GeoFiles.SETTING,
                Files.isReadable(path)
                    ? "not a sound .mmdb file"
                    : "missing, or permission is denied"),
        failure);
  }
}
