package io.hdstore.adapters.storage.bucket;

import io.hdstore.application.store.ObjectStore;
import java.time.Duration;

/**
 * How a folder uses its object store.
 *
 * @param store is closed with the folder
 * @param cacheBytes the disk for data that the store has too; 0 for half of the disk
 * @param interval the pause between uploads
 * @param heartbeat the pause between signs that the owner is running; zero for none
 * @param patience how long a request that fails is tried again
 * @param rescues whether a folder that does not own the prefix still opens, to be read
 */
public record BucketOptions(
    ObjectStore store,
    long cacheBytes,
    Duration interval,
    Duration heartbeat,
    Duration patience,
    boolean rescues) {}
