package io.hdstore.application.filter;

import io.hdstore.application.dispatch.Replies;
import io.hdstore.domain.batch.BatchVersions;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Pruner;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Runs the pruner on copies of the nodes' indexes. The copies may be old or incomplete, since each
 * exclusion carries the version of its batches and a node ignores one that is stale.
 */
public final class LocalFilterNode implements FilterNode {
  private final FilterVerdict.Mode mode;
  private final Supplier<List<Schema>> datasets;
  private final Supplier<List<IndexSource>> nodes;
  private final long memoryBudget;

  /** The blocks of each dataset on each node, by ID, in the order that they were copied. */
  private final Map<Source, Map<Long, BlockCopy>> copies = new ConcurrentHashMap<>();

  private record Source(String node, String dataset) {}

  /**
   * @param memoryBudget the bytes of indexes to keep; older blocks keep only their bounds
   */
  public LocalFilterNode(
      FilterVerdict.Mode mode,
      Supplier<List<Schema>> datasets,
      Supplier<List<IndexSource>> nodes,
      long memoryBudget) {
    this.mode = mode;
    this.datasets = datasets;
    this.nodes = nodes;
    this.memoryBudget = memoryBudget;
  }

  @Override
  public CompletableFuture<FilterVerdict> verdict(Scan scan) {
    return Replies.of(
        () -> {
          List<FilterVerdict.Exclusion> exclusions = new ArrayList<>();
          copies.forEach(
              (source, blocks) -> {
                if (source.dataset.equals(scan.dataset().id())) {
                  exclusions.addAll(exclusions(scan, source.node, List.copyOf(blocks.values())));
                }
              });
          return CompletableFuture.completedFuture(new FilterVerdict(mode, exclusions));
        });
  }

  /** Catches up with every node that answers. One thread calls it, every few seconds. */
  public void follow() {
    if (mode == FilterVerdict.Mode.OFF) {
      return;
    }
    List<Schema> schemas = datasets.get();
    List<IndexSource> sources = nodes.get();
    Set<Source> followed = new HashSet<>();
    for (IndexSource node : sources) {
      try {
        for (Schema dataset : schemas) {
          Source source = new Source(node.name(), dataset.id());
          copy(source, node, dataset, memoryBudget / sources.size() / schemas.size());
          followed.add(source);
        }
      } catch (HdException down) {
        // With no copy, nothing on that node is excluded.
      }
    }
    copies.keySet().retainAll(followed);
  }

  private void copy(Source source, IndexSource node, Schema dataset, long budget) {
    IndexSource.Page page;
    do {
      Map<Long, BlockCopy> blocks = new LinkedHashMap<>(copies.getOrDefault(source, Map.of()));
      page = node.indexes(dataset, blocks.keySet());
      blocks.keySet().retainAll(page.current());
      page.added().forEach(block -> blocks.put(block.id(), block));
      dropOldIndexes(dataset, blocks, budget);
      copies.put(source, blocks);
    } while (!page.added().isEmpty());
  }

  private static void dropOldIndexes(Schema dataset, Map<Long, BlockCopy> blocks, long budget) {
    Comparator<BlockCopy> byAge =
        Comparator.comparing(
            block -> Objects.requireNonNull(block.header().bounds(dataset.batchField()).max()));
    long kept = 0;
    for (BlockCopy block :
        blocks.values().stream()
            .filter(block -> !block.indexes().isEmpty())
            .sorted(byAge.reversed())
            .toList()) {
      kept += block.indexBytes();
      if (kept > budget) {
        blocks.put(block.id(), block.withoutIndexes());
      }
    }
  }

  /** A batch is excluded if every block that reaches into it is. */
  private static List<FilterVerdict.Exclusion> exclusions(
      Scan scan, String node, List<BlockCopy> blocks) {
    Schema dataset = scan.dataset();
    Filter filter = Filter.of(scan.filter());
    List<Range> ruledOut = new ArrayList<>();
    List<Range> possible = new ArrayList<>();
    for (Block block : blocks) {
      Filter rest = Pruner.byBounds(dataset, block, filter).rest();
      boolean out = Pruner.byIndexes(dataset, block, rest).rest() == Verdict.NO_ROW;
      (out ? ruledOut : possible).add(BatchVersions.reach(dataset, block));
    }
    ValueSet excluded =
        ValueSet.of(ruledOut)
            .intersect(ValueSet.of(possible).complement())
            .intersect(Batches.window(dataset, scan.filter()));
    return BatchVersions.of(dataset, excluded, blocks).entrySet().stream()
        .map(range -> new FilterVerdict.Exclusion(node, range.getKey(), range.getValue()))
        .toList();
  }
}
