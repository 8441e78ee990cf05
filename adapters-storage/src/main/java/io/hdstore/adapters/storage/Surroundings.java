package io.hdstore.adapters.storage;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.function.ToLongFunction;

/**
 * What a store asks of the system besides files.
 *
 * @param freeSpace the bytes that can still be written under a folder
 */
record Surroundings(InstantSource clock, ToLongFunction<Path> freeSpace) {
  static final Surroundings SYSTEM =
      new Surroundings(InstantSource.system(), folder -> folder.toFile().getUsableSpace());
}
