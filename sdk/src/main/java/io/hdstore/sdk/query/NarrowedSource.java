package io.hdstore.sdk.query;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.query.HdQuery;
import java.util.List;

/**
 * What one query would give. The statement's scans go to the storage nodes with the query's filter
 * added, so only what the statement needs is sent.
 */
final class NarrowedSource implements SqlSource {
  private final Schema table;
  private final Query query;

  NarrowedSource(HdQuery asked, Scan whole, Run run) {
    this.table = table(whole);
    this.query =
        new KeptQuery(
            run.dispatch(asked, whole),
            scan ->
                new Scan(whole.dataset(), scan.filter(), scan.output(), scan.order(), scan.limit())
                    .and(whole.filter()));
  }

  /** The scan's dataset, with only the fields that the scan gives. */
  static Schema table(Scan scan) {
    Schema dataset = scan.dataset();
    List<Field> fields = ScanResult.fields(scan);
    return fields.contains(dataset.batchField())
        ? new Schema(
            dataset.id(),
            dataset.name(),
            fields,
            fields.stream()
                .filter(field -> field.equals(dataset.timeField()))
                .findAny()
                .orElse(null),
            dataset.batchField(),
            dataset.interval())
        : Schema.lookup(dataset.id(), dataset.name(), fields);
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return List.of(table);
  }

  @Override
  public Query beginQuery(Identity identity, QueryContext context) {
    return query;
  }
}
