package io.hdstore.application.sql;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** What statements read: the cluster, or in an SDK client a part of it or tables of its own. */
public interface QuerySource {
  /** The only tables that a statement can name. */
  List<Schema> datasets(Identity identity);

  Query beginQuery(Identity identity, QueryContext context);

  /** Begins a query on a snapshot that the nodes hold. */
  default Query beginQuery(Identity identity, QueryContext context, Hold hold) {
    throw new HdException(
        ErrorCode.UNSUPPORTED_STATEMENT, "Only a service's doors read held snapshots");
  }
}
