package io.hdstore.adapters.proxy.query;

import com.google.protobuf.ByteString;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Schemas by the digest of their JSON, so that each is written, sent and parsed once and not for
 * every query.
 */
public final class SchemaDigests {
  private static final int MAX_JSON_BYTES = 16 << 20;

  private final Map<String, Entry> byDataset = new ConcurrentHashMap<>();
  private final Map<ByteString, Entry> byDigest = new ConcurrentHashMap<>();
  private long jsonBytes;

  record Entry(Schema schema, ByteString json, ByteString digest) {}

  Entry of(Schema schema) {
    Entry known = byDataset.get(schema.id());
    if (known != null && known.schema().equals(schema)) {
      return known;
    }
    return remember(schema, ByteString.copyFromUtf8(SchemaJson.toTree(schema).toString()));
  }

  @Nullable Schema find(ByteString digest) {
    Entry known = byDigest.get(digest);
    return known == null ? null : known.schema();
  }

  /** It is filed under its true digest, whatever the sender says. */
  Schema learn(ByteString json) {
    return remember(SchemaJson.read(json.toStringUtf8()), json).schema();
  }

  public static ByteString digest(byte[] bytes) {
    try {
      return ByteString.copyFrom(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private synchronized Entry remember(Schema schema, ByteString json) {
    jsonBytes += json.size();
    if (jsonBytes > MAX_JSON_BYTES) {
      byDataset.clear();
      byDigest.clear();
      jsonBytes = json.size();
    }
    Entry entry = new Entry(schema, json, digest(json.toByteArray()));
    byDataset.put(schema.id(), entry);
    byDigest.put(entry.digest(), entry);
    return entry;
  }
}
