package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** The SHA-256 of the SHA-256s of a file's pieces, which all cores can work on at once. */
final class Fingerprint {
  /** Fingerprints are kept in ledgers, so this size must never change. */
  private static final int PIECE = 8 << 20;

  private static final int BUFFER = 1 << 16;
  private static final int PIECES_AHEAD = 16;

  private Fingerprint() {}

  static String of(Path file, Executor executor) throws IOException {
    MessageDigest whole = sha256();
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      Deque<CompletableFuture<byte[]>> pending = new ArrayDeque<>();
      for (long next = 0; next < size || !pending.isEmpty(); ) {
        if (next < size && pending.size() < PIECES_AHEAD) {
          long start = next;
          next += PIECE;
          pending.add(
              CompletableFuture.supplyAsync(
                  () -> piece(channel, start), size > PIECE ? executor : Runnable::run));
        } else {
          whole.update(pending.remove().join());
        }
      }
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof Refusal refusal ? refusal : failure;
    }
    return HexFormat.of().formatHex(whole.digest());
  }

  private static byte[] piece(FileChannel channel, long start) {
    MessageDigest digest = sha256();
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
    try {
      for (int done = 0; done < PIECE; done += buffer.limit()) {
        if (channel.read(buffer.clear().limit(Math.min(BUFFER, PIECE - done)), start + done) < 0) {
          break;
        }
        digest.update(buffer.flip());
      }
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
    return digest.digest();
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException absent) {
      throw new AssertionError("Every JDK has SHA-256", absent);
    }
  }
}
