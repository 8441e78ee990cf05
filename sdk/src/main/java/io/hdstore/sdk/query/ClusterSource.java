package io.hdstore.sdk.query;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import io.hdstore.sdk.connection.Connection;
import java.util.List;

/** Every dataset of the service. */
final class ClusterSource implements SqlSource {
  private final Connection connection;
  private final Query query;

  ClusterSource(Connection connection, Run run) {
    this.connection = connection;
    this.query = new KeptQuery(run.dispatch(1, /* verifyHash= */ false), scan -> scan);
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return connection.proxy().datasets(identity);
  }

  @Override
  public Query beginQuery(Identity identity, QueryContext context) {
    return query;
  }

  @Override
  public boolean refresh() {
    connection.refresh();
    return true;
  }
}
