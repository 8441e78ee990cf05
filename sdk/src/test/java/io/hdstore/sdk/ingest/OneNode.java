package io.hdstore.sdk.ingest;

import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.writes.Target;
import io.hdstore.adapters.fhdwp.writes.WriteClient;
import io.hdstore.adapters.fhdwp.writes.WriteServer;
import io.hdstore.adapters.storage.FolderStore;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.ForwardingProxy;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.sdk.connection.LocalLink;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A store behind a real FHDWP server, which a test can take down. */
final class OneNode extends LocalLink {
  /** Runs at the node after each commit, and before its receipt is sent. */
  volatile Runnable afterCommit = () -> {};

  volatile boolean down;

  private final Transport transport = new Transport();
  private final FolderStore store;
  private final WriteServer server;
  private final Proxy proxy;

  OneNode(Path folder) {
    store = FolderStore.open(folder, Runnable::run);
    Scanner scanner = new Scanner(Runnable::run, 1, System::nanoTime);
    Proxy local = LocalProxy.over(store, scanner, results);
    ClusterTls tls = Authority.create(Instant.now()).member("proxy", "", Role.PROXY);
    var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = new WriteServer(transport, tls, loopback, call -> begin(local, call.request()));
    var client =
        new WriteClient(
            transport, tls.trustManager().context(), "proxy", server.address(), Target.PROXY);
    proxy =
        new ForwardingProxy() {
          @Override
          protected Proxy delegate() {
            return local;
          }

          @Override
          public Write beginWrite(Identity identity, WriteRequest request) {
            return client.beginWrite(request);
          }
        };
  }

  static HdException unreachable() {
    return new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "Cannot reach node-7");
  }

  /** Every record as the text of its stored values, sorted. */
  List<String> records(Schema schema) {
    var context = new QueryContext(new QueryLifecycle(), 1 << 26, true);
    List<String> records = new ArrayList<>();
    try (Query query = new Caller(proxy, results).beginQuery(identity(), context);
        RowStream stream =
            query
                .prepare(Scan.of(schema, Expression.TRUE, new Scan.Projection(schema.fields())))
                .open()) {
      for (Rows rows; (rows = stream.next()) != null; ) {
        for (int row = 0; row < rows.size(); row++) {
          List<Value> values = new ArrayList<>();
          for (Field field : schema.fields()) {
            values.add(Columns.value(rows.column(values.size()), field.kind(), row));
          }
          records.add(values.toString());
        }
      }
    }
    return records.stream().sorted().toList();
  }

  @Override
  public Proxy proxy() {
    return proxy;
  }

  @Override
  public void close() {
    server.close();
    transport.close();
    store.close();
  }

  private Write begin(Proxy local, WriteRequest request) {
    if (down) {
      throw unreachable();
    }
    return new ForwardingWrite(local.beginWrite(identity(), request)) {
      @Override
      public Receipt commit() {
        Receipt receipt = super.commit();
        afterCommit.run();
        return receipt;
      }
    };
  }
}
