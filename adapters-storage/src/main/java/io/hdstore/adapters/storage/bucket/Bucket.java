package io.hdstore.adapters.storage.bucket;

import java.nio.file.Path;

/** A folder's way to its prefix. Making one sends no request. */
public record Bucket(Requests requests, Owner owner, PieceCache cache, RangeReader reader) {
  public static Bucket of(Path folder, BucketOptions options) {
    Requests requests = new Requests(options);
    Owner owner = new Owner(folder, requests);
    PieceCache cache = new PieceCache(folder);
    RangeReader reader = new RangeReader(requests, cache);
    reader.learn(owner.state());
    return new Bucket(requests, owner, cache, reader);
  }
}
