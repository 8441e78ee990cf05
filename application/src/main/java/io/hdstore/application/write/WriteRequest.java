package io.hdstore.application.write;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The start of a write. If the dataset does not exist, the commit creates it with this schema, so a
 * discarded first write leaves nothing behind.
 *
 * @param id a write whose ID is in the dataset's ledger adds nothing; null for a write that will
 *     never be retried
 * @param broadcast whether every cluster stores it, and not just one
 * @param clusters those that the sender knows, all of which get a broadcast; the proxy fills it in
 * @param verifyHash whether each network hop checks the records against a hash before it commits
 * @param fresh whether the sender knows that no write under this ID has come to its commit
 * @param move how it advances a source, which makes an ID needless; null if it does not
 */
public record WriteRequest(
    Schema dataset,
    @Nullable String id,
    boolean broadcast,
    Set<String> clusters,
    boolean verifyHash,
    boolean fresh,
    @Nullable Move move) {
  public WriteRequest {
    if (id != null) {
      checkText("A write's ID", id, Write.MAX_ID_LENGTH);
    }
    if (move != null && (id != null || broadcast)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "A write that moves a source has no ID, and is no broadcast");
    }
    clusters = Set.copyOf(clusters);
  }

  public WriteRequest(
      Schema dataset,
      @Nullable String id,
      boolean broadcast,
      Set<String> clusters,
      boolean verifyHash,
      boolean fresh) {
    this(dataset, id, broadcast, clusters, verifyHash, fresh, null);
  }

  public static WriteRequest moving(Schema dataset, Move move) {
    return new WriteRequest(dataset, null, false, Set.of(), false, false, move);
  }

  public static WriteRequest of(Schema dataset, @Nullable String id) {
    return new WriteRequest(dataset, id, false, Set.of(), false, false);
  }

  public static WriteRequest broadcast(Schema dataset, @Nullable String id) {
    return new WriteRequest(dataset, id, true, Set.of(), false, false);
  }

  public WriteRequest among(Set<String> everyCluster) {
    return new WriteRequest(dataset, id, broadcast, everyCluster, verifyHash, fresh, move);
  }

  public WriteRequest verifyingHash() {
    return new WriteRequest(dataset, id, broadcast, clusters, true, fresh, move);
  }

  public WriteRequest asFresh() {
    return new WriteRequest(dataset, id, broadcast, clusters, verifyHash, true, move);
  }

  static void checkText(String what, String text, int maxLength) {
    if (text.isEmpty()
        || text.length() > maxLength
        || !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, what + " must be 1 to " + maxLength + " characters");
    }
  }
}
