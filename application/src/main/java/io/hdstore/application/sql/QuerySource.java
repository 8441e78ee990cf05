package io.hdstore.application.sql;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** What statements read: the cluster, or in an SDK client a part of it or tables of its own. */
public interface QuerySource {
  /** The only tables that a statement can name. */
  List<Schema> datasets(Identity identity);

  Query beginQuery(Identity identity, QueryContext context);
}
