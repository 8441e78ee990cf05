package io.hdstore.adapters.dms;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.membership.Deployment;
import io.hdstore.application.registry.Holdings;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The registry of a cluster: reads come from the last state heard, and changes go to the DMS. */
final class DmsRegistry implements Registry {
  private final Call.Line line;
  private final Follower follower;

  DmsRegistry(Call.Line line, Follower follower) {
    this.line = line;
    this.follower = follower;
  }

  @Override
  public List<Schema> datasets() {
    return follower.state().datasets().stream().map(Deployment.Dataset::schema).toList();
  }

  @Override
  public List<String> clusters() {
    return follower.state().topology().clusters();
  }

  /** While the DMS is known to be down, nothing waits for it. */
  @Override
  public void refresh() {
    if (follower.isConnected()) {
      Membership.unlessDown(follower::catchUp);
    }
  }

  @Override
  public void createDataset(Schema schema) {
    if (follower.isConnected() || !datasets().contains(schema)) {
      line.call(Call.CREATE, schema);
      Membership.unlessDown(follower::catchUp);
    }
  }

  @Override
  public void begin(DatasetChange change) {
    line.call(Call.BEGIN, change);
    follower.catchUp();
  }

  @Override
  public List<DatasetChange> unfinished() {
    return follower.state().unfinished();
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    if (!(change instanceof DatasetChange.Extend
        || change instanceof DatasetChange.Retain
        || change instanceof DatasetChange.SetIndexes
        || change instanceof DatasetChange.Drop
        || (change instanceof DatasetChange.DeleteRange delete
            && unfinished().stream().anyMatch(delete::covers)))) {
      return follower.state().report(change);
    }
    ChangeReport report = line.call(Call.CHANGE, change);
    Membership.unlessDown(follower::catchUp);
    return report;
  }

  @Override
  public void admitWrite(String cluster, WriteRequest write) {
    if (!follower.state().admits(cluster, write)) {
      line.call(Call.ADMIT, new Call.Commit(write.dataset(), write.broadcast(), write.clusters()));
      Membership.unlessDown(follower::catchUp);
    }
  }

  @Override
  public Holdings knownHoldings(Schema dataset) {
    return follower.state().holdings(dataset.id());
  }

  @Override
  public CompletableFuture<Holdings> holdings(Schema dataset) {
    return CompletableFuture.supplyAsync(
        () -> follower.catchUp().holdings(dataset.id()), Thread::startVirtualThread);
  }
}
