package io.hdstore.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.scan.SampleScans;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.query.Scan;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What lies behind a segment's checksums. The first byte chooses a block's chunk or its header, the
 * second a scan that reads it, and the rest takes its place. No disk fault gives such bytes, so any
 * exception will do, but the limits hold.
 */
final class BlockTarget implements Target {
  private static final EncodedBlock SOUND = SampleScans.BLOCK;

  private final Map<ChunkKey, List<Scan>> readers = new LinkedHashMap<>();
  private final List<ChunkKey> keys;

  BlockTarget() {
    for (Scan scan : SampleScans.SCANS) {
      Set<ChunkKey> read = new LinkedHashSet<>();
      SampleScans.run(
          scan,
          new Block() {
            @Override
            public BlockHeader header() {
              return SOUND.header();
            }

            @Override
            public MemorySegment chunk(ChunkKey key) {
              read.add(key);
              return SOUND.chunk(key);
            }
          });
      read.retainAll(SOUND.chunks().keySet());
      read.forEach(key -> readers.computeIfAbsent(key, _ -> new ArrayList<>()).add(scan));
    }
    keys = List.copyOf(readers.keySet());
    assertThat(keys)
        .extracting(ChunkKey::role)
        .contains(
            ChunkKey.Role.DATA,
            ChunkKey.Role.INDEX,
            ChunkKey.Role.TOTALS,
            ChunkKey.Role.STATISTICS);
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    keys.forEach(key -> seeds.add(Pieces.after(SOUND.chunks().get(key), seeds.size(), 0)));
    seeds.add(Pieces.after(SOUND.header().toBytes(), keys.size(), 0));
    return seeds;
  }

  @Override
  public boolean accepts(byte[] input) {
    if (input.length < 2) {
      return false;
    }
    int choice = input[0] & 0xff;
    byte[] bytes = Arrays.copyOfRange(input, 2, input.length);
    try {
      if (choice >= keys.size()) {
        Block block =
            new EncodedBlock(BlockHeader.read(MemorySegment.ofArray(bytes)), SOUND.chunks());
        return SampleScans.run(pick(SampleScans.SCANS, input[1]), block);
      }
      ChunkKey key = keys.get(choice);
      Map<ChunkKey, byte[]> chunks = new HashMap<>(SOUND.chunks());
      chunks.put(key, bytes);
      Block block = new EncodedBlock(SOUND.header(), chunks);
      // Half of the choices decode the block whole, as a merge does.
      return input[1] < 0
          ? BlockDecoder.rows(SampleScans.SCHEMA, block).size() > 0
          : SampleScans.run(pick(readers.get(key), input[1]), block);
    } catch (RuntimeException refusal) {
      return false;
    }
  }

  @Override
  public int allowanceMib() {
    return 64;
  }

  private static Scan pick(List<Scan> scans, byte choice) {
    return scans.get((choice & 0xff) % scans.size());
  }
}
