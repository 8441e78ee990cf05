package io.hdstore.application.membership;

import io.hdstore.application.access.User;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.policy.Policy;
import io.hdstore.application.registry.Holdings;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the DMS tells its members.
 *
 * @param version rises with each change
 * @param revoked the {@link Peer#id} of every member that was revoked or removed
 * @param settled the clusters that every other controller has heard of
 * @param datasets ordered by ID
 */
public record Deployment(
    long version,
    Topology topology,
    Set<String> revoked,
    Set<String> settled,
    List<Dataset> datasets,
    Map<String, User> users,
    Map<String, Policy> policies) {
  public static final Deployment EMPTY =
      new Deployment(0, Topology.EMPTY, Set.of(), Set.of(), List.of(), Map.of(), Map.of());

  /**
   * @param retention null if none was ever set
   * @param unfinished the deletes and the drop that only some nodes may have made
   */
  public record Dataset(
      Schema schema,
      Holdings holdings,
      @Nullable Retention retention,
      List<DatasetChange> unfinished) {
    Dataset with(Schema newer) {
      return new Dataset(newer, holdings, retention, unfinished);
    }

    Dataset with(Holdings others) {
      return new Dataset(schema, others, retention, unfinished);
    }

    Dataset with(Stream<DatasetChange> changes) {
      return new Dataset(schema, holdings, retention, changes.distinct().toList());
    }
  }

  public List<DatasetChange> unfinished() {
    return datasets.stream().flatMap(dataset -> dataset.unfinished().stream()).toList();
  }

  public Optional<Dataset> dataset(String id) {
    return datasets.stream()
        .filter(dataset -> dataset.schema().id().equalsIgnoreCase(id))
        .findFirst();
  }

  public Holdings holdings(String datasetId) {
    return dataset(datasetId).map(Dataset::holdings).orElse(Holdings.NONE);
  }

  /** Whether the cluster may commit the write with no change to this state. */
  public boolean admits(String cluster, WriteRequest write) {
    return settled.contains(cluster) && withWrite(cluster, write).equals(this);
  }

  /** Whether the change's dataset exists, and the retention that it would have afterwards. */
  public ChangeReport report(DatasetChange change) {
    if (dataset(change.datasetId()).isEmpty()) {
      return ChangeReport.NONE;
    }
    DatasetChange meant =
        change instanceof DatasetChange.DryRun(DatasetChange tried) ? tried : change;
    return new ChangeReport(
        true,
        0,
        0,
        0,
        0,
        after(meant).dataset(change.datasetId()).map(Dataset::retention).orElse(Retention.OFF));
  }

  /** Users and policies go only to those who let users in. */
  Deployment shownTo(Peer peer) {
    return peer.has(Role.PROXY) || peer.has(Role.SQL) ? this : withAccess(Map.of(), Map.of());
  }

  Deployment numbered(long next) {
    return new Deployment(next, topology, revoked, settled, datasets, users, policies);
  }

  Deployment withAccess(Map<String, User> newUsers, Map<String, Policy> newPolicies) {
    return new Deployment(version, topology, revoked, settled, datasets, newUsers, newPolicies);
  }

  Deployment with(Topology next) {
    Set<String> remaining = new HashSet<>(settled);
    remaining.retainAll(next.clusters());
    return new Deployment(version, next, revoked, remaining, datasets, users, policies);
  }

  /** Forgets the member, and that its cluster has the broadcasts that it stored. */
  Deployment without(Peer member) {
    Deployment rest = with(topology.without(member.name()));
    if (topology.member(member.name()).filter(gone -> gone.has(Role.STORAGE)).isEmpty()) {
      return rest;
    }
    List<String> clusters = rest.topology.clusters();
    return rest.with(
        datasets.stream()
            .map(each -> each.with(each.holdings().afterLossIn(member.cluster(), clusters))));
  }

  Deployment revoking(String id) {
    return new Deployment(version, topology, plus(revoked, id), settled, datasets, users, policies);
  }

  Deployment settling(String cluster) {
    return new Deployment(
        version, topology, revoked, plus(settled, cluster), datasets, users, policies);
  }

  /** Creates the dataset, or extends it if the schema is newer. */
  Deployment withSchema(Schema schema) {
    Dataset known = dataset(schema.requirePublic().id()).orElse(null);
    if (known == null) {
      return with(new Dataset(schema, Holdings.NONE, null, List.of()));
    }
    boolean sameId = known.schema().id().equals(schema.id());
    if (sameId && known.schema().includes(schema)) {
      return this;
    }
    if (sameId && schema.includes(known.schema())) {
      return with(known.with(known.schema().extendedBy(schema)));
    }
    throw new HdException(
        ErrorCode.DATASET_EXISTS,
        "The dataset \"%s\" exists already, with another schema".formatted(known.schema().id()));
  }

  Deployment withWrite(String cluster, WriteRequest write) {
    Deployment next = withSchema(write.dataset());
    Dataset known = next.dataset(write.dataset().id()).orElseThrow();
    Holdings holdings = known.holdings().with(cluster, write);
    return holdings.equals(known.holdings()) ? next : next.with(known.with(holdings));
  }

  Deployment beginning(DatasetChange change) {
    return dataset(change.datasetId())
        .map(
            known ->
                with(known.with(Stream.concat(known.unfinished().stream(), Stream.of(change)))))
        .orElse(this);
  }

  Deployment after(DatasetChange change) {
    Dataset known = dataset(change.datasetId()).orElse(null);
    if (known == null) {
      return this;
    }
    return switch (change) {
      case DatasetChange.Extend(var _, Schema schema) ->
          with(known.with(known.schema().extendedBy(schema)));
      case DatasetChange.Retain(var _, Retention retention) -> {
        if (!retention.isOff()) {
          var _ = Retention.timeOf(known.schema());
        }
        yield with(new Dataset(known.schema(), known.holdings(), retention, known.unfinished()));
      }
      case DatasetChange.SetIndexes set -> with(known.with(set.appliedTo(known.schema())));
      case DatasetChange.Drop _ -> with(others(change.datasetId()));
      case DatasetChange.DeleteRange delete ->
          with(known.with(known.unfinished().stream().filter(begun -> !delete.covers(begun))));
      case DatasetChange.Expire _, DatasetChange.BuildIndexes _, DatasetChange.DryRun _ -> this;
    };
  }

  private Deployment with(Dataset dataset) {
    return with(Stream.concat(others(dataset.schema().id()), Stream.of(dataset)));
  }

  private Deployment with(Stream<Dataset> all) {
    List<Dataset> ordered =
        all.sorted(Comparator.comparing(dataset -> dataset.schema().id())).toList();
    return new Deployment(version, topology, revoked, settled, ordered, users, policies);
  }

  private Stream<Dataset> others(String id) {
    return datasets.stream().filter(dataset -> !dataset.schema().id().equalsIgnoreCase(id));
  }

  private static Set<String> plus(Set<String> set, String more) {
    return Stream.concat(set.stream(), Stream.of(more)).collect(Collectors.toUnmodifiableSet());
  }
}
