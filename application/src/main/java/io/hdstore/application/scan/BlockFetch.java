package io.hdstore.application.scan;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.block.GroupIndexes;
import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.encoding.ListMap;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.index.PageFilters;
import io.hdstore.domain.pruning.FieldTest;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.scan.Need;
import io.hdstore.domain.scan.ScanPlan.Candidate;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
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

  /** The tests of addresses and strings. They seldom match, so it pays to look at those first. */
  private final List<FieldTest> keyTests = new ArrayList<>();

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
    pages = need.among(Page.countFor(rows), this::pagesByStub);
    Filter.forEachLeaf(
        need.filter(),
        leaf -> {
          if (leaf instanceof FieldTest test && GroupIndexes.cover(test.field())) {
            keyTests.add(test);
          }
        });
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
    List<Field> keys =
        fields.stream().filter(field -> testsOf(field).findAny().isPresent()).toList();
    if (pages.isEmpty() || keys.isEmpty() || (keys.size() == fields.size() && !areFew(pages))) {
      return fetchRest(Excerpts.NONE, need.among(rows, _ -> null), pages);
    }
    BitSet read = areFew(pages) || areInFewRuns(pages) ? pages : null;
    return fetch(keys, read)
        .thenCompose(held -> addLists(held, new BitSet()))
        .thenCompose(
            held -> {
              BitSet matching = need.among(rows, held::rowsThatPass);
              BitSet wanted = new BitSet();
              matching.stream().forEach(row -> wanted.set(row / Page.ROWS));
              wanted.and(pages);
              return fetchRest(held, matching, wanted);
            });
  }

  /**
   * @param matching the rows that may pass the filter
   */
  private CompletableFuture<Candidate> fetchRest(Excerpts keys, BitSet matching, BitSet wanted) {
    if (wanted.isEmpty()) {
      return CompletableFuture.completedFuture(new Candidate(block, Verdict.NO_ROW));
    }
    BitSet few = areFew(wanted) ? wanted : null;
    Excerpts held = keys.cutTo(few);
    return fetch(fields.stream().filter(field -> !held.chunks().containsKey(field)).toList(), few)
        .thenCompose(rest -> addLists(rest.and(held), matching))
        .thenApply(
            all -> {
              Map<Integer, MemorySegment> chunks = new HashMap<>();
              all.chunks().forEach((field, chunk) -> chunks.put(field.id(), chunk));
              int kept = few == null ? rows : few.stream().map(at -> Page.rowsIn(at, rows)).sum();
              return new Candidate(new Fetched(block, kept, chunks), filter);
            });
  }

  private CompletableFuture<Excerpts> fetch(List<Field> some, @Nullable BitSet only) {
    Map<Field, BitSet> lists = new HashMap<>();
    some.stream()
        .filter(field -> only != null && Objects.requireNonNull(block.map(field)).list() != null)
        .forEach(field -> lists.put(field, new BitSet()));
    return block.fetch(some, only, lifecycle).thenApply(got -> new Excerpts(only, got, lists));
  }

  /** Gives partial lists the pages that the tests need, and those with these rows' addresses. */
  private CompletableFuture<Excerpts> addLists(Excerpts held, BitSet shown) {
    Map<Field, BitSet> wanted = new HashMap<>();
    held.listPages()
        .forEach(
            (field, there) -> {
              ListMap list =
                  Objects.requireNonNull(Objects.requireNonNull(block.map(field)).list());
              BitSet listPages = list.pagesOf(held.column(field), held.placesOf(shown));
              testsOf(field).forEach(test -> listPages.or(list.pagesOverlapping(test.values())));
              if (!listPages.equals(there)) {
                wanted.put(field, listPages);
              }
            });
    return block.fetchLists(wanted, lifecycle).thenApply(lists -> held.withLists(lists, wanted));
  }

  private Stream<FieldTest> testsOf(Field field) {
    return keyTests.stream().filter(test -> test.field().equals(field));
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

  private @Nullable BitSet pagesByStub(FieldTest test) {
    ChunkMap map = block.map(test.field());
    PageFilters filters = block.filters(test.field());
    BitSet bounded = map == null ? null : map.pagesThatMayHold(test.field().kind(), test.values());
    BitSet filtered = filters == null ? null : filters.pagesThatMayHold(test.values());
    if (bounded != null && filtered != null) {
      bounded.and(filtered);
    }
    return bounded == null ? filtered : bounded;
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
