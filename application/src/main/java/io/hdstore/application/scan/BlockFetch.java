package io.hdstore.application.scan;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.block.GroupIndexes;
import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.encoding.CodeSet;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.pruning.FieldTest;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.scan.Need;
import io.hdstore.domain.scan.ScanPlan.Candidate;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gets the least of a remote block with which a scan gives the same answer. */
final class BlockFetch {
  /** Each page may cost a request, so only up to one in this many is fetched by itself. */
  private static final int SPARSE = 8;

  private static final int MOST_RUNS = 4;

  private final RemoteBlock block;
  private final Filter filter;
  private final Need need;
  private final List<Field> fields;
  private final int rows;
  private final QueryLifecycle lifecycle;
  private final BitSet pages;

  /**
   * @param filter the candidate's own, which its indexes have not narrowed
   */
  BlockFetch(RemoteBlock block, Filter filter, Need need, QueryLifecycle lifecycle) {
    this.block = block;
    this.filter = filter;
    this.need = need;
    this.lifecycle = lifecycle;
    fields = need.fields().stream().filter(field -> block.bytes(field) > 0).toList();
    rows = block.header().rows();
    pages = need.pages(rows, this::pagesByBounds);
  }

  /** About how much memory the fetched block takes. */
  long bytes() {
    long whole = fields.stream().mapToLong(block::bytes).sum();
    return areFew(pages) ? whole * pages.cardinality() / Page.countFor(rows) : whole;
  }

  CompletableFuture<Candidate> start() {
    if (fields.isEmpty()) {
      return CompletableFuture.completedFuture(new Candidate(block, filter));
    }
    List<Field> keys = keys();
    if (areFew(pages) || keys.isEmpty() || keys.size() == fields.size()) {
      return fetchRest(Map.of(), pages);
    }
    boolean inRuns = areInFewRuns(pages);
    int[] read = (inRuns ? pages.stream() : IntStream.range(0, Page.countFor(rows))).toArray();
    return block
        .fetch(keys, inRuns ? pages : null, lifecycle)
        .thenCompose(
            held -> {
              BitSet matching =
                  need.pages(rows, test -> pagesByCodes(test, held.get(test.field()), read));
              matching.and(pages);
              return fetchRest(inRuns ? Map.of() : held, matching);
            });
  }

  /** The tested addresses and strings. They seldom match, so it pays to look at them first. */
  private List<Field> keys() {
    Set<Field> keys = new HashSet<>();
    Filter.forEachLeaf(
        need.filter(),
        leaf -> {
          if (leaf instanceof FieldTest test && GroupIndexes.cover(test.field())) {
            keys.add(test.field());
          }
        });
    return fields.stream().filter(keys::contains).toList();
  }

  private CompletableFuture<Candidate> fetchRest(Map<Field, MemorySegment> held, BitSet wanted) {
    if (wanted.isEmpty()) {
      return CompletableFuture.completedFuture(new Candidate(block, Verdict.NO_ROW));
    }
    BitSet few = areFew(wanted) ? wanted : null;
    List<Field> rest = fields.stream().filter(field -> !held.containsKey(field)).toList();
    return block
        .fetch(rest, few, lifecycle)
        .thenApply(
            fetched -> {
              Map<Integer, MemorySegment> chunks = new HashMap<>();
              fetched.forEach((field, chunk) -> chunks.put(field.id(), chunk));
              held.forEach(
                  (field, chunk) ->
                      chunks.put(field.id(), few == null ? chunk : ChunkMap.cut(chunk, few)));
              int kept = few == null ? rows : few.stream().map(at -> Page.rowsIn(at, rows)).sum();
              return new Candidate(new Fetched(block, kept, chunks), filter);
            });
  }

  private boolean areFew(BitSet some) {
    return some.cardinality() * SPARSE <= Page.countFor(rows) && hasMaps();
  }

  /** Whether a few requests get the pages, and spare a quarter of the block or more. */
  private boolean areInFewRuns(BitSet some) {
    long runs = some.stream().filter(page -> !some.get(page + 1)).count();
    return runs <= MOST_RUNS && 4 * some.cardinality() <= 3 * Page.countFor(rows) && hasMaps();
  }

  private boolean hasMaps() {
    return fields.stream().allMatch(field -> block.map(field) != null);
  }

  private @Nullable BitSet pagesByBounds(FieldTest test) {
    ChunkMap map = block.map(test.field());
    return map == null ? null : map.pagesThatMayHold(test.field().kind(), test.values());
  }

  /**
   * @param read the block's pages that the chunk consists of
   */
  private @Nullable BitSet pagesByCodes(FieldTest test, @Nullable MemorySegment chunk, int[] read) {
    if (chunk == null) {
      return null;
    }
    Page scratch = new Page();
    ColumnChunk column = new ColumnChunk(chunk, test.field().kind());
    CodeSet codes = test.codesIn(column.coding(scratch));
    int[] positions = new int[Page.POSITIONS];
    BitSet found = new BitSet();
    for (int page = 0; page < read.length; page++) {
      int count = Page.rowsIn(read[page], rows);
      found.set(read[page], column.codes().select(page, codes, positions, count, scratch) > 0);
    }
    return found;
  }

  /** The block with the data that was fetched, by field ID. */
  private record Fetched(Block block, int dataRows, Map<Integer, MemorySegment> chunks)
      implements Block {
    @Override
    public BlockHeader header() {
      return block.header();
    }

    @Override
    public @Nullable MemorySegment chunk(ChunkKey key) {
      return key.isDerived() ? block.chunk(key) : chunks.get(key.fieldId());
    }

    @Override
    public @Nullable ColumnIndex index(Field field) {
      return block.index(field);
    }
  }
}
