package io.hdstore.adapters.proxy.grpc;

import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.wire.FilterWire;
import io.hdstore.interchange.wire.ManifestWire;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a process offers for the sake of the filter node.
 *
 * @param node its own filter node, which answers proxies
 * @param indexes its own storage node, which answers filter nodes
 */
public record Filtering(
    @Nullable FilterNode node, @Nullable IndexSource indexes, Supplier<List<Schema>> datasets) {
  public static final Filtering NONE = new Filtering(null, null, List::of);

  byte[] verdict(byte[] question) {
    FilterNode filter = require(node, Role.FILTER);
    return ManifestWire.write(filter.verdict(FilterWire.readScan(datasets.get(), question)).join());
  }

  byte[] page(byte[] question) {
    FilterWire.Known known = FilterWire.readKnown(question);
    return FilterWire.write(
        require(indexes, Role.STORAGE).indexes(known.dataset(), known.blocks()));
  }

  private static <T> T require(@Nullable T served, Role role) {
    if (served == null) {
      throw ServedRoles.lacks(role);
    }
    return served;
  }
}
