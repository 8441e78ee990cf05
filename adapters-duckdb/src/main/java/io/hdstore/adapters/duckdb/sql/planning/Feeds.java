package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The feeds that stand for the tables of one query, which calls each by its position. */
final class Feeds {
  private final List<Feed> feeds = new ArrayList<>();

  List<Feed> all() {
    return feeds;
  }

  /** Turns a table reference into a call of the feed, under the same name. */
  void attach(ObjectNode table, Feed feed) {
    table.put("alias", Tables.labelOrDefault(table));
    table.retain("alias", "sample", "column_name_alias");
    table.put("type", "TABLE_FUNCTION").put("with_ordinality", "WITHOUT_ORDINALITY");
    table.set("function", Build.call(Feed.FUNCTION, Build.integer(feeds.size())));
    feeds.add(feed);
  }

  /** Turns the SELECT into the draft's, over the feed. False if the draft's scan was declined. */
  boolean adopt(ObjectNode select, Draft draft, Source source, @Nullable Feed feed) {
    if (feed != null) {
      select.removeAll().setAll(draft.select());
      attach(source.table(), feed);
    }
    return feed != null;
  }
}
